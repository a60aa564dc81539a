//! Keeps a second server off a database. Both kinds of lock end with their process, so a crash leaves none.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use crate::engine::{Conn, Engine};
use crate::error::within;
use crate::sql::Sql;
use crate::{Error, Result, Role};

/// How long a dying server may take to let go.
const GRACE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);
/// Longer than the `idle_session_timeout` after which Postgres drops a server whose machine has vanished.
const SILENT_HOLDER: Duration = Duration::from_secs(20);
const ADVISORY_KEY: i64 = 0x6865_7868_616c_6c00;

pub(crate) enum Lock {
    File(File),
    Advisory { stop: oneshot::Sender<()>, keeper: JoinHandle<()> },
}

impl Lock {
    pub async fn take(engine: &Engine, role: Role) -> Result<Self> {
        match engine {
            Engine::Sqlite(_) if role == Role::Node => {
                Err(Error::Refused("several nodes need a Postgres database, not SQLite".into()))
            }
            Engine::Sqlite(file) => lock_file(file).await.map(Self::File),
            Engine::Postgres(_) => {
                let conn = wait_for_advisory(engine, role).await?;
                let (stop, stopped) = oneshot::channel();
                Ok(Self::Advisory { stop, keeper: tokio::spawn(keep(engine.clone(), role, conn, stopped)) })
            }
        }
    }

    pub async fn release(self) {
        match self {
            Self::File(file) => drop(file),
            Self::Advisory { stop, keeper } => {
                drop(stop);
                let _ = tokio::time::timeout(GRACE, keeper).await;
            }
        }
    }
}

fn in_use() -> Error {
    Error::Refused(
        "another Hexhall server is using this database; stop it first, or run both on Postgres with --nats"
            .into(),
    )
}

async fn lock_file(database: &Path) -> Result<File> {
    let mut path = database.canonicalize().unwrap_or_else(|_| database.to_owned()).into_os_string();
    path.push(".lock");
    let path = PathBuf::from(path);
    let failed = |error| Error::Refused(format!("cannot open {}: {error}", path.display()));
    let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
    let deadline = Instant::now() + GRACE;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(failed(error)),
            Err(TryLockError::WouldBlock) if Instant::now() > deadline => return Err(in_use()),
            Err(TryLockError::WouldBlock) => sleep(RETRY).await,
        }
    }
}

/// Refuses as soon as the holder shows life, and outwaits one that does not.
async fn wait_for_advisory(engine: &Engine, role: Role) -> Result<Conn> {
    let mut conn = connect(engine).await?;
    let started = Instant::now();
    let mut first_beat = None;
    while !try_advisory(&mut conn, role).await? {
        // The table is missing if the holder has yet to migrate.
        let rows =
            conn.fetch(Sql::new("SELECT number FROM meta WHERE name = 'beat'")).await.unwrap_or_default();
        let beat: Option<i64> = rows.first().map(|row| row.get(0)).transpose()?;
        let alive = *first_beat.get_or_insert(beat) != beat;
        if started.elapsed() > if alive { GRACE } else { SILENT_HOLDER } {
            return Err(in_use());
        }
        sleep(RETRY).await;
    }
    Ok(conn)
}

async fn connect(engine: &Engine) -> Result<Conn> {
    let mut conn = engine.connect().await?;
    conn.run(Sql::new("SET idle_session_timeout = '15s'")).await?;
    Ok(conn)
}

async fn try_advisory(conn: &mut Conn, role: Role) -> Result<bool> {
    let sql = match role {
        Role::Node => "SELECT pg_try_advisory_lock_shared($1)",
        _ => "SELECT pg_try_advisory_lock($1)",
    };
    conn.fetch(Sql::new(sql).bind(ADVISORY_KEY)).await?.first().map_or(Ok(false), |row| row.get(0))
}

/// Keeps the session alive, and takes the lock again after Postgres restarts.
async fn keep(engine: Engine, role: Role, conn: Conn, mut stopped: oneshot::Receiver<()>) {
    let mut held = Some(conn);
    // The holder may be this server's own last session, until Postgres drops that.
    let mut refused_since = None;
    while tokio::time::timeout(Duration::from_secs(1), &mut stopped).await.is_err() {
        let previous = held.take();
        let renewing = async {
            if let Some(mut conn) = previous {
                return conn.run(Sql::new("SELECT 1")).await.map(|_| conn);
            }
            let mut conn = connect(&engine).await?;
            if try_advisory(&mut conn, role).await? {
                return Ok(conn);
            }
            if refused_since.get_or_insert_with(Instant::now).elapsed() > SILENT_HOLDER {
                refused_since = None;
                tracing::error!(
                    "another server took this database while it was out of reach; stop one of the two"
                );
            }
            Err(in_use())
        };
        held = within(Duration::from_secs(10), renewing).await.ok();
        refused_since = refused_since.filter(|_| held.is_none());
    }
    if let Some(conn) = held {
        conn.close().await;
    }
}
