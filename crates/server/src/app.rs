//! What every connection shares.

use std::sync::Arc;

use hexhall_lobby::{Archive, Hall, Pool};
use hexhall_store::{Error, Store};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::gate::Gate;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::notices::Cursor;
use crate::socket::Registry;
use crate::{Config, new_secret};

/// Each holds a file and its games in memory.
const IMPORTS_AT_ONCE: usize = 4;
const MOST_WAITING_JOBS: usize = 256;

pub(crate) struct App {
    pub config: Config,
    pub store: Store,
    pub hall: Arc<Hall>,
    pub archive: Archive,
    /// For hashing passwords, replaying long games, and reading files.
    pub pool: Pool,
    pub imports: Semaphore,
    pub gate: Gate,
    /// The access key, if the server made it.
    pub made_key: Option<String>,
    pub limits: Limits,
    pub sockets: Registry,
    pub notices: Cursor,
    pub metrics: Metrics,
    /// The runtime of the sockets and the hall.
    pub games: Handle,
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
}

impl App {
    pub async fn open(config: Config, store: Store) -> Result<Arc<Self>, Error> {
        let made_key = match (config.private, &config.access_key) {
            (true, None) => Some(store.access_key(&new_secret::<12>()).await?),
            _ => None,
        };
        let threads = std::thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8));
        let pool = Pool::new("work", threads, MOST_WAITING_JOBS)?;
        Ok(Arc::new(Self {
            notices: Cursor::new(store.last_notice().await?),
            hall: Hall::open(store.clone(), config.game_limits(), config.nats.as_deref()).await?,
            archive: Archive::new(store.clone(), pool.clone()),
            pool,
            imports: Semaphore::new(IMPORTS_AT_ONCE),
            gate: Gate::new(
                config.access_key.as_deref().or(made_key.as_deref()),
                config.limit(config.key_guesses_per_minute),
            ),
            made_key,
            limits: Limits::new(&config),
            sockets: Registry::default(),
            metrics: Metrics::default(),
            games: Handle::current(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            store,
            config,
        }))
    }
}
