//! Connecting to either engine, and migrating it.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::pool::PoolOptions;
use sqlx::postgres::{PgConnectOptions, PgDatabaseError};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Database, PgPool, SqlStr, SqlitePool};

use crate::error::within;
use crate::sql::{Conn, Dialect, Row, Sql};
use crate::{Error, Result};

/// Oldest first. A released migration is never edited: sqlx refuses a database whose checksums differ.
const SQLITE_MIGRATIONS: &[&str] = &[include_str!("../../../migrations/sqlite/0001_initial.sql")];
const POSTGRES_MIGRATIONS: &[&str] = &[include_str!("../../../migrations/postgres/0001_initial.sql")];

const READERS: u32 = 8;
const WRITER_STATEMENTS: usize = 400;
/// Every read is written to go from index to index, joining in the order given. Left to its estimates,
/// Postgres would at times scan a table instead, or merge two from their far ends to reach a deep page.
const READ_AS_WRITTEN: &str = "SELECT set_config('join_collapse_limit', '1', false), set_config('jit', 'off', false),
    set_config('plan_cache_mode', 'force_custom_plan', false), set_config('max_parallel_workers_per_gather', '0', false),
    set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
    set_config('enable_mergejoin', 'off', false), set_config('enable_hashjoin', 'off', false),
    set_config('enable_sort', 'off', false)";

#[derive(Clone)]
pub(crate) enum Engine {
    Sqlite(Box<SqliteConnectOptions>),
    Postgres(Box<PgConnectOptions>),
}

impl Engine {
    pub fn parse(url: &str, create: bool) -> Result<Self> {
        // The URL may hold a password, so it is never quoted.
        let bad = |why: &dyn std::fmt::Display| Error::Refused(format!("the database URL is wrong: {why}"));
        match url.split_once(':').map(|(scheme, _)| scheme) {
            Some("sqlite") if url.contains(":memory:") || url.contains("mode=memory") => {
                Err(bad(&"a database in memory would lose every game; name a file"))
            }
            Some("sqlite") => {
                let options: SqliteConnectOptions = url.parse().map_err(|error| bad(&error))?;
                let file = options.get_filename();
                if file.file_name().is_none() {
                    return Err(bad(&"it names no file"));
                }
                if !create && !file.exists() {
                    return Err(Error::Refused(format!("there is no database at {}", file.display())));
                }
                // SQLite would make it readable by all. If this fails, so will opening it, with the cause.
                let _ = private_file().create_new(true).open(file);
                let options = options
                    .create_if_missing(create)
                    .synchronous(SqliteSynchronous::Full)
                    .busy_timeout(Duration::from_secs(30))
                    // On macOS a plain fsync leaves the data in the drive's cache.
                    .pragma("fullfsync", "ON")
                    .pragma("secure_delete", "FAST")
                    .pragma("journal_size_limit", "67108864")
                    .disable_statement_logging();
                Ok(Self::Sqlite(Box::new(options)))
            }
            Some("postgres" | "postgresql") => {
                let options: PgConnectOptions = url.parse().map_err(|error| bad(&error))?;
                Ok(Self::Postgres(Box::new(options.application_name("hexhall").disable_statement_logging())))
            }
            _ => Err(bad(&"it must start with sqlite:// or postgres://")),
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
            Self::Sqlite(options) => {
                let name = options.get_filename().display().to_string();
                let options = (**options)
                    .clone()
                    .journal_mode(SqliteJournalMode::Wal)
                    .pragma("temp_store", "MEMORY")
                    .pragma("cache_size", "-6000");
                match options.statement_cache_capacity(WRITER_STATEMENTS).connect().await {
                    Ok(conn) => Ok(Conn::Sqlite(conn)),
                    Err(error) => Err(Error::Refused(format!("cannot open {name}: {error}"))),
                }
            }
            Self::Postgres(options) => {
                let options = (**options).clone().statement_cache_capacity(WRITER_STATEMENTS);
                let connecting =
                    async { options.connect().await.map_err(|error| connect_error(error, &options)) };
                let mut conn = Conn::Postgres(within(Duration::from_secs(10), connecting).await?);
                // Commits must be durable whatever the server's default. A node that freezes in a
                // transaction must not hold its games' rows for long, nor an abandoned commit wait for ever. And a plan cached while a
                // table was small must not scan it once it is large.
                conn.run(Sql::new(
                    "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
                            set_config('idle_in_transaction_session_timeout', '1500', false), set_config('lock_timeout', '30s', false),
                            set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
                            set_config('client_min_messages', 'warning', false)",
                ))
                .await?;
                Ok(conn)
            }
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
            Conn::Sqlite(conn) => migrator(SQLITE_MIGRATIONS).run_direct(None, conn, false).await,
            Conn::Postgres(conn) => migrator(POSTGRES_MIGRATIONS).run_direct(None, conn, false).await,
        };
        conn.close().await;
        outcome.map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Refused(format!(
                "this database was written by a newer Hexhall (schema {version}); upgrade Hexhall to open it"
            )),
            MigrateError::Execute(sqlx::Error::Io(error)) => Error::Unavailable(error.to_string()),
            error => Error::Refused(format!("cannot prepare the database: {error}")),
        })
    }

    pub fn readers(&self, patience: Duration) -> Readers {
        fn pool<DB: Database>(patience: Duration) -> PoolOptions<DB> {
            PoolOptions::new().max_connections(READERS).acquire_timeout(patience)
        }
        match self {
            Self::Sqlite(options) => {
                let options = (**options).clone().pragma("query_only", "ON").row_buffer_size(256);
                Readers::Sqlite(pool(patience).test_before_acquire(false).connect_lazy_with(options))
            }
            Self::Postgres(options) => Readers::Postgres(
                pool(patience)
                    .after_connect(|conn, _| {
                        Box::pin(async move { sqlx::query(READ_AS_WRITTEN).execute(conn).await.map(drop) })
                    })
                    .connect_lazy_with((**options).clone()),
            ),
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

/// Waiting cures a server that is down, but not a wrong password, database name or certificate.
fn connect_error(error: sqlx::Error, options: &PgConnectOptions) -> Error {
    // Over TCP the only files are certificates, whereas a Unix socket is missing until its server is up.
    let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    if is_tcp && matches!(&error, sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound) {
        let why = "the file that `sslrootcert`, `sslcert` or `sslkey` names does not exist";
        return Error::Refused(format!("cannot connect to the database: {why}"));
    }
    let code =
        error.as_database_error().and_then(|cause| cause.try_downcast_ref()).map(PgDatabaseError::code);
    let lasting = code.is_some_and(|code| code.starts_with("28") || code == "3D000")
        || matches!(&error, sqlx::Error::Tls(_) | sqlx::Error::Configuration(_))
        || matches!(&error, sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::InvalidData);
    if lasting { Error::Refused(format!("cannot connect to the database: {error}")) } else { error.into() }
}

fn migrator(scripts: &[&'static str]) -> Migrator {
    let migration = |(script, version): (&&'static str, i64)| {
        Migration::new(version, "hexhall".into(), MigrationType::Simple, SqlStr::from_static(script), false)
    };
    Migrator::with_migrations(scripts.iter().zip(1..).map(migration).collect())
}

/// The connections for reading, which never wait for the writer.
pub(crate) enum Readers {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Readers {
    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        Ok(match self {
            Self::Sqlite(pool) => sql.query().fetch_all(pool).await?.into_iter().map(Row::Sqlite).collect(),
            Self::Postgres(pool) => {
                sql.query().fetch_all(pool).await?.into_iter().map(Row::Postgres).collect()
            }
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}
