//! Counts over many games: records, head-to-head, and openings.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::commit::{MOVE_WIDTH, opening_line};
use crate::error::Result;
use crate::search::Viewer;
use crate::store::Store;

/// How many moves of each game count in opening statistics.
pub const OPENING_DEPTH: usize = 20;
/// How many of them the database keeps running sums for, in `opening_counts`.
const COUNTED_DEPTH: usize = 2;

/// Finished games, from one player's side.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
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
    /// A player's results in the games that `viewer` may find.
    pub async fn record(&self, player: Uuid, viewer: Viewer) -> Result<Tally> {
        let sql = format!(
            "SELECT count(*) FILTER (WHERE s.score = 3) AS wins, count(*) FILTER (WHERE s.score = 2) AS draws,
                    count(*) FILTER (WHERE s.score = 1) AS losses
             FROM seats s CROSS JOIN games g WHERE s.player = $2 AND s.score > 0 AND g.key = s.game AND {}",
            viewer.condition()
        );
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(viewer.player())
            .bind(player)
            .fetch_one(pool))
    }

    /// How `player` has ranked against `opponent` in the games that `viewer` may find.
    pub async fn versus(&self, player: Uuid, opponent: Uuid, viewer: Viewer) -> Result<Tally> {
        let sql = format!(
            "SELECT count(*) FILTER (WHERE s.rank < o.rank) AS wins, count(*) FILTER (WHERE s.rank = o.rank) AS draws,
                    count(*) FILTER (WHERE s.rank > o.rank) AS losses
             FROM seats s CROSS JOIN seats o CROSS JOIN games g
             WHERE s.player = $2 AND s.score > 0 AND o.game = s.game AND o.seat <> s.seat AND o.player = $3
                   AND g.key = s.game AND {}",
            viewer.condition()
        );
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(viewer.player())
            .bind(player)
            .bind(opponent)
            .fetch_one(pool))
    }

    /// What was played after `prefix` in the decided public games of this size, most played first: each move,
    /// its number of games, and how many of them its player won.
    pub async fn openings(&self, size: u8, prefix: &[String]) -> Result<Vec<(String, i64, i64)>> {
        let sql = if prefix.len() < COUNTED_DEPTH {
            "SELECT trim(next), games, wins FROM opening_counts WHERE size = $1 AND prefix = $2 AND games > 0 ORDER BY 2 DESC, 1"
        } else {
            "SELECT trim(substr(line, length($2) + 1, $3)), count(*), count(*) FILTER (WHERE winner = $4)
             FROM openings WHERE size = $1 AND line > $2 AND line < $2 || '~' GROUP BY 1 ORDER BY 2 DESC, 1"
        };
        // The seats take turns, a swap of either kind included.
        let mover = (prefix.len() % 2) as i64;
        read!(self, |pool| sqlx::query_as(sql)
            .bind(i64::from(size))
            .bind(opening_line(prefix))
            .bind(MOVE_WIDTH as i32)
            .bind(mover)
            .fetch_all(pool))
    }
}
