//! Connections that are the same for both engines.

use std::path::PathBuf;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection, PgPool};

use crate::error::bad_url;
use crate::row::Row;
use crate::sql::{Dialect, Sql};
use crate::{Result, postgres, sqlite};

pub(crate) const READERS: u32 = 8;

#[derive(Clone)]
pub(crate) enum Engine {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Engine {
    pub fn parse(url: &str, create: bool) -> Result<Self> {
        match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::file(url, create).map(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(postgres::options(url)?.into())),
            _ => Err(bad_url("it must start with sqlite:// or postgres://")),
        }
    }

    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    /// A connection of its own, set up for writing.
    pub async fn connect(&self) -> Result<Conn> {
        match self {
            Self::Sqlite(file) => sqlite::Connection::for_writing(file).await.map(Conn::Sqlite),
            Self::Postgres(options) => postgres::for_writing(options).await.map(Conn::Postgres),
        }
    }

    /// A connection whose transactions may take their time.
    pub async fn connect_unhurried(&self) -> Result<Conn> {
        let mut conn = self.connect().await?;
        if self.dialect() == Dialect::Postgres {
            conn.run(Sql::new("SET idle_in_transaction_session_timeout = 0")).await?;
            conn.run(Sql::new("SET lock_timeout = 0")).await?;
        }
        Ok(conn)
    }

    pub async fn migrate(&self) -> Result<()> {
        let mut conn = self.connect_unhurried().await?;
        let outcome = match &mut conn {
            Conn::Sqlite(conn) => conn.migrate().await,
            Conn::Postgres(conn) => postgres::migrate(conn).await,
        };
        conn.close().await;
        outcome
    }

    pub fn readers(&self, patience: Duration) -> Readers {
        match self {
            Self::Sqlite(file) => Readers::Sqlite(sqlite::Pool::new(file.clone())),
            Self::Postgres(options) => Readers::Postgres(postgres::readers(options, patience)),
        }
    }
}

/// Options for writing a file that only its owner can read, as a database holds secrets.
pub(crate) fn private_file() -> std::fs::OpenOptions {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub(crate) enum Conn {
    Sqlite(sqlite::Connection),
    Postgres(PgConnection),
}

impl Conn {
    /// Runs a statement, and tells how many rows it changed.
    pub async fn run(&mut self, sql: Sql) -> Result<u64> {
        match self {
            Self::Sqlite(conn) => conn.run(vec![sql]).await,
            Self::Postgres(conn) => postgres::run(conn, sql).await,
        }
    }

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(conn) => conn.fetch(sql).await,
            Self::Postgres(conn) => postgres::fetch(conn, sql).await,
        }
    }

    pub async fn close(self) {
        match self {
            Self::Sqlite(conn) => conn.close().await,
            Self::Postgres(conn) => drop(conn.close().await),
        }
    }
}

/// The connections for reading, which never wait for the writer.
pub(crate) enum Readers {
    Sqlite(sqlite::Pool),
    Postgres(PgPool),
}

impl Readers {
    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(pool) => pool.fetch(sql).await,
            Self::Postgres(pool) => postgres::fetch(pool, sql).await,
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}
