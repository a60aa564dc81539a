//! When each game that this server knows of next needs it.

use std::collections::{BTreeSet, HashMap, HashSet};

use hexhall_protocol::{Timestamp, Uuid};
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::clock::WallClock;

#[derive(Default)]
pub(crate) struct Deadlines {
    queue: Mutex<Queue>,
    sooner: Notify,
}

#[derive(Default)]
struct Queue {
    by_time: BTreeSet<(Timestamp, Uuid)>,
    by_game: HashMap<Uuid, Timestamp>,
    /// The time for which `next` is waiting, if any.
    awaited: Option<Timestamp>,
    damaged: HashSet<Uuid>,
}

impl Deadlines {
    /// Replaces the game's deadline.
    pub fn set(&self, game: Uuid, due: Option<Timestamp>) {
        self.replace(&mut self.queue.lock(), game, due);
    }

    /// The same, unless the game has an earlier one.
    pub fn bring_forward(&self, game: Uuid, due: Timestamp) {
        let mut queue = self.queue.lock();
        if queue.by_game.get(&game).is_none_or(|known| due < *known) {
            self.replace(&mut queue, game, Some(due));
        }
    }

    fn replace(&self, queue: &mut Queue, game: Uuid, due: Option<Timestamp>) {
        let old = match due {
            Some(due) => queue.by_game.insert(game, due),
            None => queue.by_game.remove(&game),
        };
        old.map(|old| queue.by_time.remove(&(old, game)));
        let Some(due) = due else { return };
        queue.by_time.insert((due, game));
        if queue.awaited.is_none_or(|awaited| due < awaited) {
            queue.awaited = Some(due);
            self.sooner.notify_one();
        }
    }

    /// Notes a game that cannot be loaded, so that it is not tried for ever.
    pub fn mark_damaged(&self, game: Uuid) {
        self.queue.lock().damaged.insert(game);
    }

    pub fn is_damaged(&self, game: Uuid) -> bool {
        self.queue.lock().damaged.contains(&game)
    }

    /// Waits for a deadline to come, and removes it.
    pub async fn next(&self, clock: &WallClock) -> Uuid {
        loop {
            let first = {
                let mut queue = self.queue.lock();
                let first = queue.by_time.first().copied();
                if let Some((_, game)) = first.filter(|(due, _)| *due <= clock.now()) {
                    queue.by_time.pop_first();
                    queue.by_game.remove(&game);
                    return game;
                }
                queue.awaited = first.map(|(due, _)| due);
                queue.awaited
            };
            // The system's time may be corrected meanwhile, so it is read again every second.
            let soon = clock.after(std::time::Duration::from_secs(1));
            tokio::select! {
                () = clock.sleep_until(first.map_or(soon, |due| due.min(soon))) => {}
                () = self.sooner.notified() => {}
            }
        }
    }
}
