//! Storage on SQLite and Postgres. Internal to Hexhall: nothing here is promised to other programs.
//!
//! The store keeps each game's journal without reading it: what an event means is the lobby's affair.

mod accounts;
mod admin;
mod append;
mod copy;
mod engine;
mod error;
mod events;
mod games;
mod journal;
mod key;
mod liveness;
mod lock;
pub mod names;
mod notices;
mod players;
mod postgres;
mod presence;
mod ratings;
mod row;
mod sql;
mod sqlite;
mod stats;
#[cfg(feature = "testing")]
pub mod testing;
mod writer;

use std::sync::Arc;
use std::time::Duration;

pub use accounts::TokenHash;
pub use append::{Append, Head};
pub use error::{Error, Result};
pub use events::Entry;
pub use games::{Filter, Viewer, Who};
pub use journal::Traffic;
pub use key::{GameKey, new_game_id};
pub use liveness::Outage;
pub use notices::Notice;
pub use players::Account;
pub use presence::Presence;
pub use stats::OPENING_DEPTH;

use engine::{Engine, Readers};
use journal::Journal;
use row::Row;
use sql::Sql;
use writer::Writer;

/// What a process opens the database for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The only server.
    Server,
    /// One of several servers.
    Node,
    /// A command that works beside any running server, on a database that exists.
    Tool,
    /// The same, creating the database if need be.
    Loader,
}

/// An open database. Clones share it.
#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    engine: Engine,
    readers: Readers,
    writer: Arc<Writer>,
    journal: Journal,
    patience: Duration,
    lock: tokio::sync::Mutex<Option<lock::Lock>>,
}

impl Store {
    /// Opens the database at `url` and brings its schema up to date.
    pub async fn open(url: &str, role: Role) -> Result<Self> {
        let engine = Engine::parse(url, role != Role::Tool)?;
        let serving = matches!(role, Role::Server | Role::Node);
        let lock = if serving { Some(lock::Lock::take(&engine, role).await?) } else { None };
        engine.migrate().await?;
        // A player would rather hear `unavailable` than wait, and a command the other way round.
        let patience = Duration::from_secs(if serving { 4 } else { 3600 });
        let writer = Arc::new(Writer::new(engine.clone(), patience));
        Ok(Self(Arc::new(Inner {
            readers: engine.readers(patience),
            journal: Journal::start(writer.clone()),
            engine,
            writer,
            patience,
            lock: lock.into(),
        })))
    }

    /// Finishes the waiting commits, closes every connection, and lets another server have the database.
    pub async fn close(&self) {
        self.0.journal.drain().await;
        // A connection to a server that has hung would never close.
        let closing = async {
            self.0.readers.close().await;
            self.0.writer.close().await;
        };
        let _ = tokio::time::timeout(Duration::from_secs(3), closing).await;
        if let Some(lock) = self.0.lock.lock().await.take() {
            lock.release().await;
        }
    }

    async fn read(&self, sql: Sql) -> Result<Vec<Row>> {
        error::within(self.0.patience * 2, self.0.readers.fetch(sql)).await
    }

    async fn read_one(&self, sql: Sql) -> Result<Option<Row>> {
        Ok(self.read(sql).await?.pop())
    }
}
