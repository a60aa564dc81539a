//! Reading ratings. They are written as an [`Effect`](crate::Effect) of the commit that ends a game.

use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

/// A player's rating at one kind of game.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `ratings`")]
pub struct RatingRow {
    pub rating: f64,
    pub deviation: f64,
    #[sqlx(try_from = "i64")]
    pub games: u32,
}

/// A rating with its player.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "the names say it")]
pub struct StandingRow {
    pub id: Uuid,
    pub name: String,
    #[sqlx(flatten)]
    pub rating: RatingRow,
}

impl Store {
    /// A player's rating, if they have played this kind of game rated.
    pub async fn rating(&self, player: Uuid, kind: &str) -> Result<Option<RatingRow>> {
        let sql = "SELECT rating, deviation, games FROM ratings WHERE player = $1 AND kind = $2";
        read!(self, |pool| sqlx::query_as(sql).bind(player).bind(kind).fetch_optional(pool))
    }

    /// A player's last rated games, newest first: each game if it is public, when it ended, and the rating then.
    pub async fn rating_history(
        &self,
        player: Uuid,
        kind: &str,
        limit: u32,
    ) -> Result<Vec<(Option<Uuid>, i64, f64)>> {
        let sql = "SELECT g.id, r.at, r.rating FROM rating_points r LEFT JOIN games g ON g.key = r.game AND g.listed = 1
                   WHERE r.player = $1 AND r.kind = $2 ORDER BY r.n DESC LIMIT $3";
        read!(self, |pool| sqlx::query_as(sql).bind(player).bind(kind).bind(i64::from(limit)).fetch_all(pool))
    }

    /// Each player's rating before each of these rated games.
    pub async fn ratings_before(&self, games: &[GameKey]) -> Result<Vec<(GameKey, Uuid, f64)>> {
        let (sql, mut found) = ("SELECT game, player, earlier FROM rating_points WHERE game IN", Vec::new());
        for games in games.chunks(KEYS_A_QUERY) {
            found.extend(read!(self, |pool| with_list!(sql, games, "")
                .build_query_as::<(GameKey, Uuid, f64)>()
                .fetch_all(pool))?);
        }
        Ok(found)
    }

    /// The highest rated players, leaving out the banned and the erased.
    pub async fn leaderboard(&self, kind: &str, limit: u32) -> Result<Vec<StandingRow>> {
        let sql = "SELECT p.id, p.name, r.rating, r.deviation, r.games FROM ratings r CROSS JOIN players p
                   WHERE r.kind = $1 AND p.id = r.player AND p.banned = 0 AND p.password IS NOT NULL
                   ORDER BY r.rating DESC LIMIT $2";
        read!(self, |pool| sqlx::query_as(sql).bind(kind).bind(i64::from(limit)).fetch_all(pool))
    }
}
