//! All the games of one server, or of one node of several.

mod change;
mod followers;
mod load;
mod start;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures_util::future::BoxFuture;
use hexhall_protocol::{Timestamp, Uuid};
use hexhall_room::{BotTurn, Change, Context, Limits, Notice, Room};
use hexhall_store::{Effect, Store};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::bus::ClusterBus;
use crate::clock::WallClock;
use crate::deadlines::Deadlines;
use crate::error::StartError;
use crate::fan_out::FanOut;
use crate::feed::LobbyFeed;
use crate::heartbeat::Heartbeat;
use crate::naming::RANDOM;
use crate::presence::RoomPresence;
use crate::slot::{RoomSlot, SlotFlags};
use crate::supervisor::Supervisor;

/// What [`Rooms::open`] needs besides a database.
#[derive(Default)]
pub struct Settings {
    /// The host's bounds on a game.
    pub limits: Limits,
    /// The most games that one subscriber follows.
    pub followed_games: Option<u32>,
    /// With the URL of a NATS server, this is one node of several.
    pub nats: Option<String>,
    /// The time.
    pub clock: WallClock,
    /// What else is stored with a change.
    pub hooks: Vec<Box<dyn CommitHook>>,
    /// Runs the background tasks.
    pub supervisor: Supervisor,
}

/// Adds rows to the commit of a change that lists show, or that someone must be told of. An ordinary move between
/// connected players is neither. It is asked again if the commit meets a conflict.
pub trait CommitHook: Send + Sync {
    /// The rows for this change.
    fn effects<'a>(&'a self, step: Step<'a>) -> BoxFuture<'a, Result<Vec<Effect>, hexhall_store::Error>>;
}

/// A change that is about to be committed.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The room after it.
    pub room: &'a Room,
    /// The change.
    pub change: &'a Change,
    /// Who must be told of it.
    pub notices: &'a [Notice],
    /// The time.
    pub at: Timestamp,
}

/// The live rooms.
pub struct Rooms {
    pub(crate) store: Store,
    pub(crate) settings: Settings,
    pub(crate) slots: Mutex<HashMap<Uuid, Arc<RoomSlot>>>,
    pub(crate) heartbeat: Heartbeat,
    pub(crate) deadlines: Deadlines,
    pub(crate) feed: LobbyFeed,
    pub(crate) fan_out: Arc<FanOut>,
    /// Only in a cluster.
    pub(crate) bus: Option<Arc<ClusterBus>>,
    background: mpsc::UnboundedSender<BackgroundWork>,
    moves: AtomicU64,
    /// Until then, a commit that was given up on may still land.
    unsure_until: Mutex<Timestamp>,
}

/// What a room needs done without its lock.
pub(crate) enum BackgroundWork {
    Think(Arc<RoomSlot>, Box<BotTurn>),
    /// Apply the game's events from other nodes, until the token is cancelled.
    Subscribe(Arc<RoomSlot>, CancellationToken),
}

impl Rooms {
    pub(crate) async fn new(
        store: Store,
        settings: Settings,
        background: mpsc::UnboundedSender<BackgroundWork>,
    ) -> Result<Self, StartError> {
        let bus = match &settings.nats {
            Some(url) => Some(Arc::new(ClusterBus::connect(url, &settings.supervisor).await?)),
            None => None,
        };
        let (node, fan_out) = (bus.as_ref().map(|bus| bus.node), Arc::<FanOut>::default());
        Ok(Self {
            heartbeat: Heartbeat::start(store.clone(), settings.clock.clone(), node).await?,
            feed: LobbyFeed::new(store.clone(), fan_out.clone()),
            slots: Mutex::default(),
            deadlines: Deadlines::default(),
            moves: AtomicU64::new(0),
            unsure_until: Mutex::default(),
            store,
            settings,
            fan_out,
            bus,
            background,
        })
    }

    /// Stops the supervisor's tasks, and with them the clocks and the bots. Commits under way are the store's
    /// to finish.
    pub async fn close(&self) {
        self.settings.supervisor.stop();
        // Marks the moment at which this server stopped, unless the database is away.
        if self.heartbeat.is_fresh() {
            let _ = self.heartbeat.send().await;
        }
        if let Some(bus) = &self.bus {
            let _ = self.store.stop_node(bus.node, self.now().millis()).await;
            bus.flush().await;
        }
    }

    /// Whether the database took the latest write.
    pub fn can_commit(&self) -> bool {
        self.heartbeat.is_fresh() && self.store.is_running()
    }

    /// In a cluster, this node's id.
    pub fn node(&self) -> Option<Uuid> {
        self.bus.as_ref().map(|bus| bus.node)
    }

    /// How many rooms are in memory.
    pub fn in_memory(&self) -> usize {
        self.slots.lock().len()
    }

    /// How many entries of records have been committed here since the start.
    pub fn moves_committed(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    pub(crate) fn slot(&self, game: Uuid) -> Arc<RoomSlot> {
        self.slots.lock().entry(game).or_insert_with(|| Arc::new(RoomSlot::new(game))).clone()
    }

    pub(crate) fn existing_slot(&self, game: Uuid) -> Option<Arc<RoomSlot>> {
        self.slots.lock().get(&game).cloned()
    }

    pub(crate) fn slots_where(&self, is_wanted: impl Fn(&SlotFlags) -> bool) -> Vec<Arc<RoomSlot>> {
        self.slots.lock().values().filter(|slot| is_wanted(&slot.flags.lock())).cloned().collect()
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.settings.clock.now()
    }

    pub(crate) fn with_context<T>(&self, work: impl FnOnce(&Context<'_>) -> T) -> T {
        let (outages, limits) = (&self.heartbeat.outages(), &self.settings.limits);
        work(&Context::new(self.now(), outages, limits, RANDOM))
    }

    /// The same, for a room whose followers are known.
    pub(crate) fn with_presence<T>(
        &self,
        presence: &RoomPresence,
        work: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        self.with_context(|cx| {
            work(&Context { absent_since: &presence.absent_since, cut_off: &presence.cut_off, ..*cx })
        })
    }

    /// Whether the database may have entries that a room lacks. It is not kept for each room, as one may
    /// leave memory and come back before an abandoned commit lands.
    pub(crate) fn may_lag(&self) -> bool {
        self.bus.is_some() || self.now() < *self.unsure_until.lock()
    }
}
