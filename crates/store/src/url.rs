//! From a database's URL to its connections and its schema.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};

use crate::engine::{Connection, Engine, Options, Pool};
use crate::error::OpenError;
use crate::{postgres, sqlite};

impl Options {
    /// With `create`, a SQLite file is made if it is missing.
    pub fn parse(url: &str, create: bool) -> Result<Self, OpenError> {
        match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::options(url, create).map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => postgres::options(url).map(Self::Postgres),
            _ => Err(OpenError::bad_url("it must start with sqlite:// or postgres://")),
        }
    }

    /// A connection that is set up for writing.
    pub async fn connect(&self) -> Result<Connection, OpenError> {
        match self {
            Self::Sqlite(options) => sqlite::connect(options).await.map(Engine::Sqlite),
            Self::Postgres(options) => postgres::connect(options).await.map(Engine::Postgres),
        }
    }

    /// The same, for transactions that take their time.
    pub async fn connect_without_timeouts(&self) -> Result<Connection, OpenError> {
        let mut connection = self.connect().await?;
        if let Engine::Postgres(connection) = &mut connection {
            sqlx::query(postgres::NO_TIMEOUTS).execute(connection).await?;
        }
        Ok(connection)
    }

    /// Connections that only read, opened as they are needed.
    pub fn readers(&self, most: u32, timeout: Duration) -> Pool {
        match self {
            Self::Sqlite(options) => Engine::Sqlite(sqlite::readers(options, most, timeout)),
            Self::Postgres(options) => Engine::Postgres(postgres::readers(options, most, timeout)),
        }
    }

    /// Whether the schema lacks migrations. One that has more than this program knows is refused.
    pub async fn needs_migration(&self) -> Result<bool, OpenError> {
        let mut connection = self.connect().await?;
        let version = match &mut connection {
            Engine::Sqlite(connection) => sqlite::version(connection).await,
            Engine::Postgres(connection) => postgres::version(connection).await,
        };
        connection.close().await;
        match (version?, self.migrator().iter().map(|migration| migration.version).max().unwrap_or(0)) {
            (version, latest) if version > latest => Err(OpenError::TooNew),
            (version, latest) => Ok(version < latest),
        }
    }

    pub async fn migrate(&self) -> Result<(), OpenError> {
        let (mut connection, migrator) = (self.connect_without_timeouts().await?, self.migrator());
        // Version 0.1 kept no `_sqlx_migrations` in SQLite.
        if let Engine::Sqlite(connection) = &mut connection
            && sqlite::version(connection).await? == 1
        {
            migrator.run_direct(Some(1), connection, true).await.map_err(OpenError::Migration)?;
        }
        let outcome =
            either!(&mut connection, |connection| migrator.run_direct(None, connection, false).await);
        connection.close().await;
        outcome.map_err(|error| match error {
            MigrateError::Execute(error @ sqlx::Error::Io(_)) => error.into(),
            error => OpenError::Migration(error),
        })
    }

    /// A released migration is never edited: sqlx refuses a database whose checksums differ.
    fn migrator(&self) -> Migrator {
        match self {
            Self::Sqlite(_) => sqlx::migrate!("../../migrations/sqlite"),
            Self::Postgres(_) => sqlx::migrate!("../../migrations/postgres"),
        }
    }
}
