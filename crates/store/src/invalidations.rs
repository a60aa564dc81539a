//! Changes made behind a running server's back, by a command or another node.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::store::{Store, now};
use crate::writer::Transaction;

const KEPT_FOR_MS: i64 = 24 * 3600 * 1000;

/// Something that servers may hold in memory has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Invalidation {
    /// This player's tokens, ban, mute or role.
    Tokens(Uuid),
    /// This player's name, and their tokens and chat if they have been erased.
    Name(Uuid),
    /// This game, which has been deleted.
    Game(Uuid),
    /// The access key.
    AccessKey,
    /// The list of webhooks.
    Webhooks,
}

impl Invalidation {
    /// Writers of the counter wait for each other, so these commit in the order of their ids, and a reader
    /// never skips one.
    pub(crate) async fn post(self, tx: &mut Transaction<'_>) -> Result<()> {
        let (kind, subject) = match self {
            Self::Tokens(id) => ("player", id),
            Self::Name(id) => ("renamed", id),
            Self::Game(id) => ("deleted", id),
            Self::AccessKey => ("key", Uuid::nil()),
            Self::Webhooks => ("webhooks", Uuid::nil()),
        };
        execute!(tx, query("UPDATE meta SET number = number + 1 WHERE name = 'invalidation'"))?;
        let add = "INSERT INTO invalidations SELECT number, $1, $2, $3 FROM meta WHERE name = 'invalidation'";
        execute!(tx, query(add).bind(now()).bind(kind).bind(subject))?;
        let trim = "DELETE FROM invalidations WHERE id < (SELECT id FROM invalidations WHERE at > $1 ORDER BY id LIMIT 1)";
        execute!(tx, query(trim).bind(now() - KEPT_FOR_MS)).map(drop)
    }
}

impl Store {
    /// The id of the latest invalidation.
    pub async fn last_invalidation(&self) -> Result<i64> {
        read!(self, |pool| sqlx::query_scalar("SELECT number FROM meta WHERE name = 'invalidation'")
            .fetch_one(pool))
    }

    /// The invalidations after this id, in order, with their ids.
    pub async fn invalidations(&self, after: i64) -> Result<Vec<(i64, Invalidation)>> {
        let sql = "SELECT id, kind, subject FROM invalidations WHERE id > $1 ORDER BY id LIMIT 1000";
        let rows: Vec<(i64, String, Uuid)> =
            read!(self, |pool| sqlx::query_as(sql).bind(after).fetch_all(pool))?;
        let parse = |(id, kind, subject): (i64, String, Uuid)| match kind.as_str() {
            "renamed" => (id, Invalidation::Name(subject)),
            "deleted" => (id, Invalidation::Game(subject)),
            "key" => (id, Invalidation::AccessKey),
            "webhooks" => (id, Invalidation::Webhooks),
            _ => (id, Invalidation::Tokens(subject)),
        };
        Ok(rows.into_iter().map(parse).collect())
    }
}
