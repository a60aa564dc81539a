//! Ratings. They are written as an [`Effect`](crate::Effect) of the commit that ends a game.

use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};
use crate::writer::Transaction;

/// A player's rating at one kind of game.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `ratings`")]
pub struct RatingRow {
    pub rating: f64,
    pub deviation: f64,
    #[sqlx(try_from = "i64")]
    pub games: u32,
    pub at: i64,
}

/// A rating with its player.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "the names say it")]
pub struct StandingRow {
    pub id: Uuid,
    pub name: String,
    pub engine: bool,
    #[sqlx(flatten)]
    pub rating: RatingRow,
}

/// A rating just after a game.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the columns of `ratings` and `rating_points`")]
pub struct NewRating {
    pub player: Uuid,
    /// The kind of game, and for a rating at one speed a slash and that.
    pub kind: String,
    pub rating: f64,
    pub earlier: f64,
    pub deviation: f64,
    pub games: i64,
    pub game: Uuid,
    pub at: i64,
}

/// Which ratings a leaderboard shows.
#[derive(Debug, Clone, Copy)]
pub struct Settled {
    /// The time.
    pub now: i64,
    /// The last rated game was then or later.
    pub active_since: i64,
    /// What each whole week since adds to the square of the deviation.
    pub weekly_variance: f64,
    /// The most that the square may then be.
    pub most_variance: f64,
}

pub(crate) async fn put(tx: &mut Transaction<'_>, ratings: &[&NewRating]) -> Result<()> {
    execute_for_rows!(
        tx,
        "INSERT INTO rating_points (player, kind, n, game, at, rating, earlier) ",
        ratings,
        |new| [new.player, &new.kind, new.games, GameKey::of(new.game), new.at, new.rating, new.earlier],
        ""
    );
    execute_for_rows!(
        tx,
        "INSERT INTO ratings (player, kind, rating, deviation, games, at) ",
        ratings,
        |new| [new.player, &new.kind, new.rating, new.deviation, new.games, new.at],
        " ON CONFLICT (player, kind) DO UPDATE
          SET rating = excluded.rating, deviation = excluded.deviation, games = excluded.games, at = excluded.at"
    );
    Ok(())
}

impl Store {
    /// A player's rating, if they have played this kind of game rated.
    pub async fn rating(&self, player: Uuid, kind: &str) -> Result<Option<RatingRow>> {
        let sql = "SELECT rating, deviation, games, at FROM ratings WHERE player = $1 AND kind = $2";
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
        let (sql, mut found) = (
            "SELECT game, player, earlier FROM rating_points WHERE kind NOT LIKE '%/%' AND game IN",
            Vec::new(),
        );
        for games in games.chunks(KEYS_A_QUERY) {
            found.extend(read!(self, |pool| with_list!(sql, games, "")
                .build_query_as::<(GameKey, Uuid, f64)>()
                .fetch_all(pool))?);
        }
        Ok(found)
    }

    /// The highest rated players, leaving out the banned and the erased.
    pub async fn leaderboard(&self, kind: &str, settled: Settled, limit: u32) -> Result<Vec<StandingRow>> {
        let sql = "SELECT p.id, p.name, p.engine <> 0 AS engine, r.rating, r.deviation, r.games, r.at FROM ratings r CROSS JOIN players p
                   WHERE r.kind = $1 AND p.id = r.player AND p.banned = 0 AND p.password IS NOT NULL
                   AND r.at >= $3 AND r.deviation * r.deviation + ($4 - r.at) / 604800000 * $5 <= $6
                   ORDER BY r.rating DESC LIMIT $2";
        read!(self, |pool| sqlx::query_as(sql)
            .bind(kind)
            .bind(i64::from(limit))
            .bind(settled.active_since)
            .bind(settled.now)
            .bind(settled.weekly_variance)
            .bind(settled.most_variance)
            .fetch_all(pool))
    }
}
