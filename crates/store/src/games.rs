//! Finding games.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::search::{Filter, Who};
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
}

impl Store {
    /// Up to `limit` matching games, newest first.
    pub async fn games(&self, filter: &Filter, limit: u32) -> Result<Vec<GameRow>> {
        let sql = filter.sql(self.readers.is_postgres());
        let people = filter.people();
        let end = filter.until.map(GameKey::first_at).into_iter().chain(filter.before).min();
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(filter.viewer.player())
            .bind(i64::from(limit))
            .bind(filter.since.map(GameKey::first_at))
            .bind(end)
            .bind(filter.creator)
            .bind(filter.status)
            .bind(filter.kind)
            .bind(filter.source)
            .bind(filter.size.map(i64::from))
            .bind(filter.seats.map(i64::from))
            .bind(people[0].and_then(Who::id))
            .bind(people[0].and_then(Who::folded_name))
            .bind(people[1].and_then(Who::id))
            .bind(people[1].and_then(Who::folded_name))
            .bind(people[2].and_then(Who::id))
            .bind(people[2].and_then(Who::folded_name))
            .fetch_all(pool))
    }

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

    /// A player's waiting and running games, newest first.
    pub async fn open_games(&self, player: Uuid) -> Result<Vec<Uuid>> {
        let sql = "SELECT g.id FROM seats s CROSS JOIN games g
                   WHERE s.player = $1 AND s.score IS NULL AND g.key = s.game ORDER BY s.game DESC";
        read!(self, |pool| sqlx::query_scalar(sql).bind(player).fetch_all(pool))
    }
}
