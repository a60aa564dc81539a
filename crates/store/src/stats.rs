//! Players' records, alone and head to head, from the running sums in `tallies`.

use uuid::Uuid;

use crate::error::Result;
use crate::filter::Viewer;
use crate::store::Store;

/// Finished games, from one player's side.
#[derive(Debug, Clone, Copy, Default, sqlx::FromRow)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Tally {
    #[sqlx(try_from = "i64")]
    pub wins: u64,
    #[sqlx(try_from = "i64")]
    pub draws: u64,
    #[sqlx(try_from = "i64")]
    pub losses: u64,
}

impl Store {
    /// A player's results in the public games, and in those that `viewer` played in.
    pub async fn record(&self, player: Uuid, viewer: Viewer) -> Result<Tally> {
        self.tally(player, player, viewer).await
    }

    /// How `player` has ranked against `opponent` in the same games.
    pub async fn versus(&self, player: Uuid, opponent: Uuid, viewer: Viewer) -> Result<Tally> {
        if player == opponent { Ok(Tally::default()) } else { self.tally(player, opponent, viewer).await }
    }

    async fn tally(&self, player: Uuid, opponent: Uuid, viewer: Viewer) -> Result<Tally> {
        let sql = "SELECT CAST(coalesce(sum(wins), 0) AS BIGINT) AS wins, CAST(coalesce(sum(draws), 0) AS BIGINT) AS draws,
                          CAST(coalesce(sum(losses), 0) AS BIGINT) AS losses
                   FROM tallies WHERE player = $1 AND opponent = $2 AND viewer IN ($3, $4)";
        read!(self, |pool| sqlx::query_as(sql)
            .bind(player)
            .bind(opponent)
            .bind(Uuid::nil())
            .bind(viewer.player())
            .fetch_one(pool))
    }
}
