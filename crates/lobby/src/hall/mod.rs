//! The rooms that are in memory, and the way of a change: decide, commit, tell.

mod bots;
mod change;
mod crier;
mod feed;
mod keeper;
mod liveness;
mod news;
mod presence;
mod table;
mod visitor;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hexhall_protocol::{Timestamp, Uuid};
use hexhall_store::{Error, Store};
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub use visitor::Visitor;

use crate::room::Context;
use crate::{Limits, Pool};
use crier::Crier;
use feed::Feed;
use liveness::Liveness;
use news::News;
use table::Table;

/// All the games of one server, or of one node of several.
pub struct Hall {
    store: Store,
    limits: Limits,
    tables: Mutex<HashMap<Uuid, Arc<Table>>>,
    liveness: Liveness,
    feed: Feed,
    crier: Crier,
    bots: Pool,
    /// Only in a cluster.
    news: Option<News>,
    /// Grows whenever a name may have changed, so that rooms read theirs again.
    names_epoch: AtomicU64,
    moves: AtomicU64,
    /// Until then, a commit that was given up on may still land.
    suspect_until: Mutex<Option<Instant>>,
    stopping: CancellationToken,
}

/// What the hall holds, for metrics.
#[derive(Debug, Clone, Copy)]
pub struct Census {
    /// Rooms in memory.
    pub rooms: usize,
    /// Entries of records committed here since the start.
    pub moves: u64,
}

impl Hall {
    /// Starts keeping time for the games in `store`. With the URL of a NATS server it is one node of several.
    pub async fn open(store: Store, limits: Limits, nats: Option<&str>) -> Result<Arc<Self>, Error> {
        let news = match nats {
            Some(url) => Some(News::connect(url).await?),
            None => None,
        };
        let liveness = Liveness::start(store.clone(), news.as_ref().map(|news| news.node)).await?;
        // More threads than cores, so that a quick bot need not wait for a deep one. Searches go by the clock.
        let threads = std::thread::available_parallelism().map_or(4, |cores| (cores.get() * 2).clamp(4, 32));
        let bots = Pool::new("bot", threads, usize::MAX)?;
        let hall = Arc::new(Self {
            store,
            limits,
            tables: Mutex::default(),
            liveness,
            feed: Feed::default(),
            crier: Crier::default(),
            bots,
            news,
            names_epoch: AtomicU64::new(0),
            moves: AtomicU64::new(0),
            suspect_until: Mutex::default(),
            stopping: CancellationToken::new(),
        });
        hall.start_keepers();
        Ok(hall)
    }

    /// Stops the clocks, the bots and the news. Commits under way are the store's to finish.
    pub async fn close(&self) {
        self.stopping.cancel();
        self.liveness.last_beat().await;
        if let Some(news) = &self.news {
            let _ = self.store.forget_node(news.node).await;
            news.flush().await;
        }
    }

    /// Whether the database took the latest write.
    pub fn is_ready(&self) -> bool {
        self.liveness.is_fresh()
    }

    /// Counts what it holds.
    pub fn census(&self) -> Census {
        Census { rooms: self.tables.lock().len(), moves: self.moves.load(Ordering::Relaxed) }
    }

    /// Makes rooms read their players' names, and their chat, again before they next show them.
    pub fn names_changed(&self) {
        self.names_epoch.fetch_add(1, Ordering::Relaxed);
        self.feed.poke();
    }

    /// Drops a game that has been deleted, and tells its followers.
    pub async fn forget(self: &Arc<Self>, game: Uuid) {
        let table = self.tables.lock().get(&game).cloned();
        if let Some(table) = table {
            let mut held = table.held.lock().await;
            held.room = None;
            let _ = self.load(&table, &mut held).await;
        }
        self.feed.poke();
    }

    fn table(&self, id: Uuid) -> Arc<Table> {
        self.tables.lock().entry(id).or_insert_with(|| Arc::new(Table::new(id))).clone()
    }

    fn with_context<T>(&self, work: impl FnOnce(&Context<'_>) -> T) -> T {
        work(&Context { now: Timestamp::now(), outages: &self.liveness.outages(), limits: &self.limits })
    }

    /// Runs work in the background until the hall closes.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }
}
