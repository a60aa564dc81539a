//! Opening and closing a database. Each other module adds its own queries to [`Store`].

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::backend::{Options, Pool};
use crate::commit::Commit;
use crate::effects::{Pending, Signals};
use crate::error::{OpenError, Result};
use crate::group_commit::{CommitStats, GroupCommit};
use crate::lock::{Lock, Mode};
use crate::writer::Writer;

const LIVE_READERS: u32 = 4;
const HISTORY_READERS: u32 = 4;
/// The most values in the list of one `IN`.
pub(crate) const KEYS_A_QUERY: usize = 512;

/// Awaits a sqlx future on a store's readers.
macro_rules! read {
    ($store:expr, |$pool:ident| $future:expr) => {{
        let work = async { Ok::<_, $crate::error::Error>(either!(&$store.readers, |$pool| $future.await?)) };
        $crate::error::within($store.shared.timeout * 2, work).await
    }};
}

/// `before (?, ?, ..) after`, as a query builder.
macro_rules! with_list {
    ($before:expr, $values:expr, $after:expr) => {
        sqlx::QueryBuilder::new($before)
            .push_tuples($values, |mut list, value| _ = list.push_bind(value))
            .push($after)
    };
}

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
pub struct Store {
    pub(crate) shared: Arc<Shared>,
    pub(crate) readers: Pool,
}

pub(crate) struct Shared {
    pub options: Options,
    pub writer: Arc<Writer>,
    pub timeout: Duration,
    pub signals: Signals,
    group_commit: GroupCommit,
    live_readers: Pool,
    history_readers: Pool,
    lock: tokio::sync::Mutex<Option<Lock>>,
}

impl Store {
    /// Opens the database at `url` and brings its schema up to date.
    pub async fn open(url: &str, role: Role) -> Result<Self, OpenError> {
        let options = Options::inspect(url, role).await?;
        if options.needs_migration().await? {
            tracing::info!("bringing the database's tables up to date");
            // Another process may be migrating, and must not be taken for an older server.
            let lock = Lock::take(&options, Mode::Migration).await?;
            let outcome = migrate_alone(&options).await;
            lock.release().await;
            outcome?;
        }
        let lock = match role {
            Role::Server => Some(Lock::take(&options, Mode::Exclusive).await?),
            Role::Node => Some(Lock::take(&options, Mode::Shared).await?),
            Role::Tool | Role::Loader => None,
        };
        // A player would rather hear `unavailable` than wait, and a command the other way round.
        let timeout = Duration::from_secs(if lock.is_some() { 4 } else { 3600 });
        let writer = Arc::new(Writer::new(options.clone(), timeout));
        let shared = Shared {
            group_commit: GroupCommit::start(writer.clone()),
            live_readers: options.readers(LIVE_READERS, timeout),
            history_readers: options.readers(HISTORY_READERS, timeout),
            signals: Signals::default(),
            lock: lock.into(),
            options,
            writer,
            timeout,
        };
        let store = Self { readers: shared.live_readers.clone(), shared: Arc::new(shared) };
        // A tool may be on a database whose encoding cannot hold them.
        if role != Role::Tool {
            store.add_missing_shapes().await?;
        }
        Ok(store)
    }

    /// Which database it is, with no password.
    pub fn describe(&self) -> String {
        self.shared.options.describe()
    }

    /// What SQLite finds wrong with its pages and indexes. Postgres has tools of its own for that.
    pub async fn file_faults(&self) -> Result<Vec<String>> {
        match &self.shared.options {
            Options::Sqlite(options) => Ok(crate::sqlite_file::faults(options.get_filename()).await?),
            Options::Postgres(_) => Ok(Vec::new()),
        }
    }

    /// The same database with readers of its own, so that play and logins never wait behind searches.
    pub fn for_history(&self) -> Self {
        Self { shared: self.shared.clone(), readers: self.shared.history_readers.clone() }
    }

    /// Stores it whole, in one transaction with all the others that are waiting. `Conflict` means that an
    /// event did not follow its game's last, that a new game's id, code or nonce or a guest's name is taken,
    /// or that a rating has changed since it was read.
    pub async fn commit(&self, commit: Commit) -> Result<()> {
        let pending = Pending::of(&commit.effects);
        self.shared.group_commit.commit(commit).await.map(|()| pending.signal(&self.shared.signals))
    }

    /// What has been committed since the start.
    pub fn commit_stats(&self) -> &CommitStats {
        &self.shared.group_commit.stats
    }

    /// Whether the task that commits is alive.
    pub fn is_running(&self) -> bool {
        self.shared.group_commit.is_running()
    }

    /// Finishes the waiting commits, closes every connection, and lets another server have the database.
    pub async fn close(&self) {
        let _ = self.commit(Commit::default()).await;
        let lock = self.shared.lock.lock().await.take();
        let closing = async {
            for readers in [&self.shared.live_readers, &self.shared.history_readers] {
                either!(readers, |pool| pool.close().await);
            }
            self.shared.writer.close().await;
            // SQLite does this as its last connection closes, but one that a cancelled task dropped may never do so.
            if lock.is_some() {
                let _ = self.empty_log().await;
            }
        };
        // A connection to a server that hangs would never close.
        let _ = tokio::time::timeout(Duration::from_secs(3), closing).await;
        if let Some(lock) = lock {
            lock.release().await;
        }
    }
}

/// A running server would not understand the schema afterwards, so none may be running.
async fn migrate_alone(options: &Options) -> Result<(), OpenError> {
    // It may have been done during the wait.
    if !options.needs_migration().await? {
        return Ok(());
    }
    match Lock::take(options, Mode::Exclusive).await {
        Ok(lock) => {
            let outcome = options.migrate().await;
            lock.release().await;
            outcome
        }
        Err(OpenError::InUse) => Err(OpenError::InUseByOlder),
        Err(error) => Err(error),
    }
}

/// The system's time, for rows on which no game depends.
pub(crate) fn now() -> i64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis()
        .try_into()
        .unwrap_or(i64::MAX)
}
