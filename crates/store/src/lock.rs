//! Keeps a second server off a database, and lets one process at a time migrate it. A lock ends with its process, so a
//! crash leaves none.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection, PgConnection};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use crate::backend::Options;
use crate::error::{OpenError, within};
use crate::{postgres, sqlite_file};

/// How long a running server is given to let go, in case it is stopping.
const GRACE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);
/// How long a holder that writes no heartbeat is given. On a busy machine, a killed server's low-priority threads take
/// seconds to end. And Postgres drops a server whose machine has vanished only after its `idle_session_timeout`.
const SILENT_HOLDER: Duration = Duration::from_secs(20);
const SERVER_KEY: i64 = 0x6865_7868_616c_6c00;
const MIGRATION_KEY: i64 = SERVER_KEY + 1;
/// It fails if the holder is an older server that has yet to make the table.
const HEARTBEAT: &str = "SELECT number FROM meta WHERE name = 'beat'";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// The server's lock, held alone.
    Exclusive,
    /// The server's lock, as the nodes of a cluster hold it.
    Shared,
    /// Another lock, for processes that find the schema out of date. It is waited for however long it is held.
    Migration,
}

pub(crate) enum Lock {
    File(File),
    TemporaryFile(File, PathBuf),
    Advisory { stop: oneshot::Sender<()>, renewal: JoinHandle<()> },
}

impl Lock {
    pub async fn take(options: &Options, mode: Mode) -> Result<Self, OpenError> {
        match options {
            Options::Sqlite(options) => {
                let database = options.get_filename();
                let path = lock_path(database);
                if mode == Mode::Migration {
                    let path = path.with_extension("migration.lock");
                    return Ok(Self::TemporaryFile(wait_for_file(&path, database, mode).await?, path));
                }
                wait_for_file(&path, database, mode).await.map(Self::File)
            }
            Options::Postgres(options) => {
                let session = wait_for_advisory(options, mode).await?;
                let (stop, stopped) = oneshot::channel();
                Ok(Self::Advisory {
                    stop,
                    renewal: tokio::spawn(renew(options.clone(), mode, session, stopped)),
                })
            }
        }
    }

    pub async fn release(self) {
        match self {
            Self::File(file) => drop(file),
            Self::TemporaryFile(_file, path) => _ = std::fs::remove_file(path),
            Self::Advisory { stop, renewal } => {
                drop(stop);
                let _ = tokio::time::timeout(GRACE, renewal).await;
            }
        }
    }
}

fn lock_path(database: &Path) -> PathBuf {
    database.canonicalize().unwrap_or_else(|_| database.to_owned()).with_added_extension("lock")
}

/// Whether a server is using this SQLite file.
pub(crate) fn is_held(database: &Path) -> bool {
    File::open(lock_path(database))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A wait for a lock that another process holds.
struct Wait {
    mode: Mode,
    started: Instant,
    first_heartbeat: Option<i64>,
}

impl Wait {
    fn new(mode: Mode) -> Self {
        Self { mode, started: Instant::now(), first_heartbeat: None }
    }

    /// Pauses until the next try. It refuses as soon as a server that holds the lock shows life, and outwaits one that
    /// does not.
    async fn retry(&mut self, heartbeat: impl Future<Output = Option<i64>>) -> Result<(), OpenError> {
        if self.mode != Mode::Migration {
            let is_alive =
                heartbeat.await.is_some_and(|last| last > *self.first_heartbeat.get_or_insert(last));
            if self.started.elapsed() > if is_alive { GRACE } else { SILENT_HOLDER } {
                return Err(OpenError::InUse);
            }
        }
        sleep(RETRY).await;
        Ok(())
    }
}

async fn wait_for_file(path: &Path, database: &Path, mode: Mode) -> Result<File, OpenError> {
    let file =
        File::options().create(true).append(true).open(path).map_err(|error| OpenError::file(path, error))?;
    let mut wait = Wait::new(mode);
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(OpenError::file(path, error)),
            Err(TryLockError::WouldBlock) => wait.retry(sqlite_heartbeat(database)).await?,
        }
    }
}

async fn sqlite_heartbeat(database: &Path) -> Option<i64> {
    let mut connection = sqlite_file::read_only(database).await.ok()?;
    let heartbeat = sqlx::query_scalar(HEARTBEAT).fetch_one(&mut connection).await;
    let _ = connection.close().await;
    heartbeat.ok()
}

async fn wait_for_advisory(options: &PgConnectOptions, mode: Mode) -> Result<PgConnection, OpenError> {
    let mut session = connect(options).await?;
    let mut wait = Wait::new(mode);
    while !try_advisory(&mut session, mode).await? {
        wait.retry(async { sqlx::query_scalar(HEARTBEAT).fetch_one(&mut session).await.ok() }).await?;
    }
    Ok(session)
}

async fn connect(options: &PgConnectOptions) -> Result<PgConnection, OpenError> {
    let mut session = postgres::connect(options).await?;
    sqlx::query("SET idle_session_timeout = '15s'").execute(&mut session).await?;
    Ok(session)
}

async fn try_advisory(session: &mut PgConnection, mode: Mode) -> sqlx::Result<bool> {
    let (sql, key) = match mode {
        Mode::Exclusive => ("SELECT pg_try_advisory_lock($1)", SERVER_KEY),
        Mode::Shared => ("SELECT pg_try_advisory_lock_shared($1)", SERVER_KEY),
        Mode::Migration => ("SELECT pg_try_advisory_lock($1)", MIGRATION_KEY),
    };
    sqlx::query_scalar(sql).bind(key).fetch_one(session).await
}

/// Keeps the session alive, and takes the lock again after Postgres restarts.
async fn renew(
    options: PgConnectOptions,
    mode: Mode,
    session: PgConnection,
    mut stopped: oneshot::Receiver<()>,
) {
    let mut held = Some(session);
    // The holder may be this server's own last session, until Postgres drops that.
    let mut refused_since = None;
    while tokio::time::timeout(Duration::from_secs(1), &mut stopped).await.is_err() {
        let previous = held.take();
        let renewing = async {
            if let Some(mut session) = previous {
                sqlx::query("SELECT 1").execute(&mut session).await?;
                return Ok(session);
            }
            let mut session = connect(&options).await?;
            if try_advisory(&mut session, mode).await? {
                return Ok(session);
            }
            if refused_since.get_or_insert_with(Instant::now).elapsed() > SILENT_HOLDER {
                refused_since = None;
                tracing::error!(
                    "another server took this database while it was out of reach; stop one of the two"
                );
            }
            Err(OpenError::InUse)
        };
        held = within(Duration::from_secs(10), renewing).await.ok();
        refused_since = refused_since.filter(|_| held.is_none());
    }
    if let Some(session) = held {
        let _ = session.close().await;
    }
}
