//! Finding games.

use std::time::Duration;

use uuid::Uuid;

use crate::backend::Backend;
use crate::error::{Result, within};
use crate::key::GameKey;
use crate::store::Store;

/// A game as lists read it.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct GameRow {
    /// Its id.
    pub id: Uuid,
    /// As it was last stored.
    pub summary: String,
    /// The length of its record now.
    #[sqlx(try_from = "i64")]
    pub plies: u32,
    /// The seat on turn now.
    pub turn: Option<i64>,
    /// About how many bytes its journal has. Only a search gives it.
    #[sqlx(default)]
    pub weight: i64,
}

impl Store {
    /// Up to `limit` public games of an open status, of which at most `each` are one creator's. If they do not all
    /// fit, every creator's newest come first.
    pub async fn lobby_games(&self, status: &str, limit: u32, each: u32) -> Result<Vec<GameRow>> {
        let sql = "SELECT g.id, g.summary, h.plies, h.turn FROM (
                       SELECT key, place FROM (
                           SELECT key, row_number() OVER (PARTITION BY creator ORDER BY key DESC) AS place
                           FROM (SELECT key, creator FROM games WHERE status = $1 AND listed = 1 ORDER BY key DESC LIMIT $2 * 20) newest
                       ) placed WHERE place <= $3 ORDER BY place, key DESC LIMIT $2
                   ) shown CROSS JOIN games g CROSS JOIN heads h WHERE g.key = shown.key AND h.game = g.key";
        read!(self, |pool| sqlx::query_as(sql)
            .bind(status)
            .bind(i64::from(limit))
            .bind(i64::from(each))
            .fetch_all(pool))
    }

    /// The game with this code, which is in upper case.
    pub async fn game_by_code(&self, code: &str) -> Result<Option<Uuid>> {
        read!(self, |pool| sqlx::query_scalar("SELECT id FROM games WHERE code = $1")
            .bind(code)
            .fetch_optional(pool))
    }

    /// The game that `creator` made with this nonce.
    pub async fn game_by_nonce(&self, creator: Option<Uuid>, nonce: &str) -> Result<Option<Uuid>> {
        let sql = "SELECT id FROM games WHERE creator = $1 AND nonce = $2";
        read!(self, |pool| sqlx::query_scalar(sql)
            .bind(creator.unwrap_or_default())
            .bind(nonce)
            .fetch_optional(pool))
    }

    /// Whether a game has this id. Unlike reading its journal, this tells it from ids with the same key.
    pub async fn has_game(&self, game: Uuid) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM games WHERE key = $1 AND id = $2)";
        read!(self, |pool| sqlx::query_scalar(sql).bind(GameKey::of(game)).bind(game).fetch_one(pool))
    }

    /// Waits for the commits that are under way, in any process. After that, a search sees every game that was
    /// stored as having ended before this call.
    pub async fn await_commits(&self) -> Result<()> {
        let Backend::Postgres(pool) = &self.readers else {
            return self.shared.writer.begin().await?.commit().await;
        };
        let sql = "SELECT array_agg(virtualtransaction) FROM pg_locks
                   WHERE relation = 'events'::regclass AND mode = 'RowExclusiveLock' AND granted
                     AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                     AND ($1 IS NULL OR virtualtransaction = ANY ($1))";
        within(self.shared.timeout, async {
            let mut writers: Option<Vec<String>> = None;
            loop {
                writers = sqlx::query_scalar(sql).bind(writers).fetch_one(pool).await?;
                if writers.is_none() {
                    return Ok(());
                }
                tokio::time::sleep(Duration::from_millis(2)).await;
            }
        })
        .await
    }

    /// Those of these games that are still waiting or running. A deleted game is neither.
    pub async fn open_among(&self, games: &[Uuid]) -> Result<Vec<GameRow>> {
        let sql = "SELECT g.id, g.summary, h.plies, h.turn, g.bytes AS weight FROM games g CROSS JOIN heads h
                   WHERE h.game = g.key AND h.due IS NOT NULL AND g.key IN";
        let (keys, mut found) = (Vec::from_iter(games.iter().copied().map(GameKey::of)), Vec::new());
        for keys in keys.chunks(crate::store::KEYS_A_QUERY) {
            found.extend(read!(self, |pool| with_list!(sql, keys, "")
                .build_query_as::<GameRow>()
                .fetch_all(pool))?);
        }
        Ok(found)
    }

    /// A player's waiting and running games, newest first.
    pub async fn open_games(&self, player: Uuid) -> Result<Vec<Uuid>> {
        let sql = "SELECT g.id FROM seats s CROSS JOIN games g
                   WHERE s.player = $1 AND s.score IS NULL AND g.key = s.game ORDER BY s.game DESC";
        read!(self, |pool| sqlx::query_scalar(sql).bind(player).fetch_all(pool))
    }

    /// The waiting games that keep a seat for a player which they have yet to take, newest first.
    pub async fn invitations(&self, player: Uuid) -> Result<Vec<Uuid>> {
        let sql = "SELECT g.id FROM seats s CROSS JOIN games g
                   WHERE s.invitee = $1 AND g.key = s.game ORDER BY s.game DESC";
        read!(self, |pool| sqlx::query_scalar(sql).bind(player).fetch_all(pool))
    }
}
