//! From a database's URL to its connections and its schema.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};

use crate::backend::{Backend, Connection, Options, Pool};
use crate::error::OpenError;
use crate::store::Role;
use crate::{lock, postgres, postgres_url, sqlite, sqlite_file};

/// Which database a URL means, with no password.
pub fn describe(url: &str) -> Result<String, OpenError> {
    Ok(Options::parse(url)?.describe())
}

/// The database into which this SQLite file was copied, if no server has been using the file since.
pub async fn copied_to(url: &str) -> Option<String> {
    let Ok(Options::Sqlite(options)) = Options::parse(url) else { return None };
    let file = Some(options.get_filename()).filter(|file| !lock::is_held(file))?;
    sqlite_file::inspect(file, false).await.ok()?;
    let mut connection = sqlite_file::read_only(file).await.ok()?;
    let target =
        sqlx::query_scalar("SELECT text FROM meta WHERE name = 'copied_to'").fetch_one(&mut connection).await;
    Connection::Sqlite(connection).close().await;
    target.ok()
}

impl Options {
    pub fn parse(url: &str) -> Result<Self, OpenError> {
        match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::options(url).map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => postgres_url::options(url).map(Self::Postgres),
            _ => Err(OpenError::bad_url("it must start with sqlite:// or postgres://")),
        }
    }

    /// Refuses a database that is not fit for this role, without writing to it. Only a tool needs it to exist.
    pub async fn inspect(url: &str, role: Role) -> Result<Self, OpenError> {
        match Self::parse(url)? {
            Self::Sqlite(_) if role == Role::Node => Err(OpenError::NeedsPostgres),
            Self::Sqlite(options) => {
                sqlite_file::inspect(options.get_filename(), role != Role::Tool).await?;
                Ok(Self::Sqlite(options))
            }
            Self::Postgres(options) => postgres::inspect(options, role).await.map(Self::Postgres),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Sqlite(options) => {
                let file = options.get_filename();
                format!("sqlite://{}", std::path::absolute(file).as_deref().unwrap_or(file).display())
            }
            Self::Postgres(options) => {
                let name = options.get_database().unwrap_or(options.get_username());
                format!("postgres://{}:{}/{name}", options.get_host(), options.get_port())
            }
        }
    }

    /// A connection that is set up for writing.
    pub async fn connect(&self) -> Result<Connection, OpenError> {
        match self {
            Self::Sqlite(options) => sqlite::connect(options).await.map(Backend::Sqlite),
            Self::Postgres(options) => postgres::connect_to_write(options).await.map(Backend::Postgres),
        }
    }

    /// The same, for transactions that take their time.
    pub async fn connect_without_timeouts(&self) -> Result<Connection, OpenError> {
        let mut connection = self.connect().await?;
        if let Backend::Postgres(connection) = &mut connection {
            sqlx::query(postgres::NO_TIMEOUTS).execute(connection).await?;
        }
        Ok(connection)
    }

    /// Connections that only read, opened as they are needed.
    pub fn readers(&self, most: u32, timeout: Duration) -> Pool {
        match self {
            Self::Sqlite(options) => Backend::Sqlite(sqlite::readers(options, most, timeout)),
            Self::Postgres(options) => Backend::Postgres(postgres::readers(options, most, timeout)),
        }
    }

    /// Whether the schema lacks migrations. One that has more than this program knows is refused.
    pub async fn needs_migration(&self) -> Result<bool, OpenError> {
        let mut connection = self.connect().await?;
        let version = match &mut connection {
            Backend::Sqlite(connection) => sqlite::version(connection).await,
            Backend::Postgres(connection) => postgres::version(connection).await,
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
        if let Backend::Sqlite(connection) = &mut connection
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
