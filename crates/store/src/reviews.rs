//! Reviews of finished games. The store does not read their findings.

use sqlx::query;
use uuid::Uuid;

use crate::effects::Effect;
use crate::error::Result;
use crate::key::GameKey;
use crate::store::Store;

impl Store {
    /// How many positions a game's review has, and how many of them are done.
    pub async fn review(&self, game: Uuid) -> Result<Option<(i64, i64)>> {
        let sql = "SELECT positions, done FROM reviews WHERE game = $1";
        read!(self, |pool| sqlx::query_as(sql).bind(GameKey::of(game)).fetch_optional(pool))
    }

    /// Its findings so far, in order.
    pub async fn findings(&self, game: Uuid) -> Result<Vec<String>> {
        let sql = "SELECT body FROM findings WHERE game = $1 ORDER BY ply";
        read!(self, |pool| sqlx::query_scalar(sql).bind(GameKey::of(game)).fetch_all(pool))
    }

    /// Who asked for each review that is not done.
    pub async fn review_requesters(&self) -> Result<Vec<Option<Uuid>>> {
        let sql = "SELECT requester FROM reviews WHERE done < positions";
        read!(self, |pool| sqlx::query_scalar(sql).fetch_all(pool))
    }

    /// Adds a review, and `with` beside it, unless the game has one or is gone.
    pub async fn add_review(
        &self,
        game: Uuid,
        requester: Uuid,
        positions: u32,
        with: &[Effect],
    ) -> Result<()> {
        let sql = "INSERT INTO reviews (game, requester, positions, done) SELECT key, $2, $3, 0 FROM games WHERE key = $1
                   ON CONFLICT DO NOTHING";
        let mut tx = self.shared.writer.begin().await?;
        let added =
            execute!(tx, query(sql).bind(GameKey::of(game)).bind(requester).bind(i64::from(positions)))?;
        self.commit_with(tx, if added == 1 { with } else { &[] }).await
    }

    /// Adds the findings from ply `first` on, and `with` beside them, unless the review is no longer at that ply.
    pub async fn add_findings(
        &self,
        game: Uuid,
        first: i64,
        findings: &[String],
        with: &[Effect],
    ) -> Result<()> {
        let (key, mut tx) = (GameKey::of(game), self.shared.writer.begin().await?);
        let sql = "UPDATE reviews SET done = $3, requester = CASE WHEN $3 < positions THEN requester END
                   WHERE game = $1 AND done = $2";
        if execute!(tx, query(sql).bind(key).bind(first).bind(first + findings.len() as i64))? == 0 {
            return tx.commit().await;
        }
        let rows: Vec<_> = (first..).zip(findings).collect();
        execute_for_rows!(
            tx,
            "INSERT INTO findings (game, ply, body) ",
            rows,
            |(ply, body)| [key, *ply, *body],
            ""
        );
        self.commit_with(tx, with).await
    }
}
