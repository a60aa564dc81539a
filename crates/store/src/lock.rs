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
use crate::postgres;

/// How long a dying server may take to let go.
const GRACE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);
/// Longer than the `idle_session_timeout` after which Postgres drops a server whose machine has vanished.
const SILENT_HOLDER: Duration = Duration::from_secs(20);
const SERVER_KEY: i64 = 0x6865_7868_616c_6c00;
const MIGRATION_KEY: i64 = SERVER_KEY + 1;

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
            Options::Sqlite(options) if mode == Mode::Migration => {
                let path = lock_path(options.get_filename()).with_extension("migration.lock");
                Ok(Self::TemporaryFile(lock_file(&path, mode).await?, path))
            }
            Options::Sqlite(options) => {
                lock_file(&lock_path(options.get_filename()), mode).await.map(Self::File)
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

async fn lock_file(path: &Path, mode: Mode) -> Result<File, OpenError> {
    let file =
        File::options().create(true).append(true).open(path).map_err(|error| OpenError::file(path, error))?;
    let deadline = Instant::now() + GRACE;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(OpenError::file(path, error)),
            Err(TryLockError::WouldBlock) if mode != Mode::Migration && Instant::now() > deadline => {
                return Err(OpenError::InUse);
            }
            Err(TryLockError::WouldBlock) => sleep(RETRY).await,
        }
    }
}

/// Refuses as soon as a server that holds the lock shows life, and outwaits one that does not.
async fn wait_for_advisory(options: &PgConnectOptions, mode: Mode) -> Result<PgConnection, OpenError> {
    let mut session = connect(options).await?;
    let (started, mut first_heartbeat) = (Instant::now(), None);
    while !try_advisory(&mut session, mode).await? {
        if mode == Mode::Migration {
            sleep(RETRY).await;
            continue;
        }
        // The table is missing if the holder is an older server that has yet to make it.
        let heartbeat: Option<i64> = sqlx::query_scalar("SELECT number FROM meta WHERE name = 'beat'")
            .fetch_one(&mut session)
            .await
            .ok();
        let is_alive = *first_heartbeat.get_or_insert(heartbeat) != heartbeat;
        if started.elapsed() > if is_alive { GRACE } else { SILENT_HOLDER } {
            return Err(OpenError::InUse);
        }
        sleep(RETRY).await;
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
