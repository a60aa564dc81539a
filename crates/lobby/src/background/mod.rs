//! What happens without anyone asking. Each task is supervised, so one that dies makes the server unready.

mod bots;
mod cluster;
mod deadlines;
mod eviction;
mod heartbeat;
mod resync;

use std::sync::Arc;
use std::time::Duration;

use hexhall_store::Store;
use tokio::sync::mpsc;

use crate::error::StartError;
use crate::pool::Pool;
use crate::rooms::{BackgroundWork, Rooms, Settings};

/// More than there are cores, so that a quick bot need not wait for a deep one. Searches go by the clock.
const BOT_THREADS: usize = 32;
const SECOND: Duration = Duration::from_secs(1);

impl Rooms {
    /// Starts keeping time for the games in `store`.
    pub async fn open(store: Store, settings: Settings) -> Result<Arc<Self>, StartError> {
        let bots = Pool::new("bot", BOT_THREADS, usize::MAX)?;
        let (background, work) = mpsc::unbounded_channel();
        let rooms = Arc::new(Self::new(store, settings, background).await?);
        rooms.supervise("dispatch", |rooms| dispatch(rooms, bots, work));
        rooms.supervise("fan-out", async |rooms| rooms.fan_out.run().await);
        rooms.supervise("lobby feed", async |rooms| rooms.feed.run().await);
        rooms.supervise("heartbeat", heartbeat::run);
        rooms.supervise("deadlines", deadlines::run);
        rooms.every("stored deadlines", deadlines::POLL, deadlines::read_stored);
        rooms.every("eviction", SECOND, async |rooms| eviction::drop_unused(&rooms));
        rooms.every("presence", SECOND, send_changed_presence);
        rooms.every("arrivals", SECOND, record_arrivals);
        rooms.every("resync", SECOND, resync::catch_up_followed);
        if let Some(bus) = &rooms.bus {
            rooms.supervise("other nodes' lobby", |rooms| cluster::follow_lobby(rooms, bus.clone()));
            rooms.every("presence exchange", cluster::PRESENCE_EXCHANGE, cluster::exchange_presence);
            rooms.every("other nodes' presence", SECOND, cluster::read_all_presence);
            rooms.every("new subscriptions", cluster::SUBSCRIPTION_DELAY, cluster::catch_up_newly_subscribed);
        }
        Ok(rooms)
    }

    fn supervise<F: Future<Output = ()> + Send + 'static>(
        self: &Arc<Self>,
        name: &'static str,
        task: impl FnOnce(Arc<Self>) -> F,
    ) {
        self.settings.supervisor.supervise(name, task(self.clone()));
    }

    fn every<F: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        name: &'static str,
        pause: Duration,
        work: impl Fn(Arc<Self>) -> F + Send + 'static,
    ) {
        self.supervise(name, |rooms| async move {
            loop {
                work(rooms.clone()).await;
                rooms.settings.clock.sleep(pause).await;
            }
        });
    }
}

async fn dispatch(rooms: Arc<Rooms>, bots: Pool, mut work: mpsc::UnboundedReceiver<BackgroundWork>) {
    while let Some(work) = work.recv().await {
        let supervisor = &rooms.settings.supervisor;
        match work {
            BackgroundWork::Think(slot, turn) => {
                supervisor.spawn(bots::play(rooms.clone(), bots.clone(), slot, *turn))
            }
            BackgroundWork::Subscribe(slot, stop) => {
                supervisor.spawn(cluster::follow_game(rooms.clone(), slot, stop))
            }
        }
    }
}

/// A large audience hears of comings and goings only this often.
async fn send_changed_presence(rooms: Arc<Rooms>) {
    for slot in rooms.slots_where(|flags| flags.presence_changed) {
        rooms.send_presence(&slot, &mut *slot.state.lock().await);
    }
}

/// A player may be awaited though they follow the game: they said `hello` only afterwards, or the node that
/// started it had not yet heard of them.
async fn record_arrivals(rooms: Arc<Rooms>) {
    for slot in rooms.slots_where(|flags| flags.has_arrival) {
        let mut state = slot.state.lock().await;
        for player in state.arrivals() {
            let _ = rooms.arrive(&slot, &mut state, &player).await;
        }
        // A failed commit leaves no room, and is tried again once that is back.
        slot.flags.lock().has_arrival =
            !state.followers.is_empty() && (state.room.is_none() || !state.arrivals().is_empty());
    }
}
