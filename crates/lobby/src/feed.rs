//! The list of open games. It is read from the database, so it is the same on every node.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use hexhall_protocol::{Message, Status, Summary};
use hexhall_room::stored::Word;
use hexhall_store::Store;
use tokio::sync::{Mutex, Notify};
use tokio::time::{sleep, timeout};

use crate::error::Error;
use crate::fan_out::{FanOut, LARGE_AUDIENCE};
use crate::rows;
use crate::send_queue::{SendQueue, encode};

/// The newest of each are listed; `GET /games` has the rest.
const LISTED: [(Status, u32); 2] = [(Status::Waiting, 200), (Status::Playing, 100)];
const MOST_BY_ONE_CREATOR: u32 = 20;
/// Finds the changes that nobody reported.
const POLL: Duration = Duration::from_secs(1);
/// Changes are gathered for this long, and longer for each follower, so many cost a bounded share of time.
const PAUSE: Duration = Duration::from_millis(100);
const PAUSE_A_FOLLOWER: Duration = Duration::from_micros(400);

pub(crate) struct LobbyFeed {
    store: Store,
    fan_out: Arc<FanOut>,
    list: Mutex<List>,
    changed: Notify,
    /// A change has been reported since the list was last read.
    is_stale: AtomicBool,
}

#[derive(Default)]
struct List {
    followers: HashMap<u64, Arc<SendQueue>>,
    games: Vec<Summary>,
    read_at: Option<Instant>,
    /// The `lobby` message for `games`, once someone has needed it.
    whole: Option<Bytes>,
}

impl LobbyFeed {
    pub fn new(store: Store, fan_out: Arc<FanOut>) -> Self {
        Self {
            store,
            fan_out,
            list: Mutex::default(),
            changed: Notify::new(),
            is_stale: AtomicBool::new(false),
        }
    }

    pub fn invalidate(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
        self.changed.notify_one();
    }

    pub async fn follow(&self, queue: &Arc<SendQueue>) -> Result<(), Error> {
        let mut list = self.list.lock().await;
        let is_old =
            self.is_stale.load(Ordering::Relaxed) || list.read_at.is_none_or(|at| at.elapsed() > POLL);
        if is_old && list.followers.len() <= LARGE_AUDIENCE {
            self.refresh(&mut list).await?;
        }
        let List { followers, games, whole, .. } = &mut *list;
        queue.push(whole.get_or_insert_with(|| encode(&Message::new_lobby(games.clone()))));
        queue.wake();
        followers.insert(queue.id(), queue.clone());
        Ok(())
    }

    pub async fn unfollow(&self, queue: &SendQueue) {
        self.list.lock().await.followers.remove(&queue.id());
    }

    pub async fn run(&self) {
        loop {
            let _ = timeout(POLL, self.changed.notified()).await;
            let mut list = self.list.lock().await;
            let followers = u32::try_from(list.followers.len()).unwrap_or(u32::MAX);
            if followers == 0 {
                *list = List::default();
            } else {
                let _ = self.refresh(&mut list).await;
            }
            drop(list);
            sleep(PAUSE + PAUSE_A_FOLLOWER * followers).await;
        }
    }

    /// Reads the list again, and sends the followers the difference.
    async fn refresh(&self, list: &mut List) -> Result<(), Error> {
        self.is_stale.store(false, Ordering::Relaxed);
        list.read_at = None;
        // A game that starts between the two reads is in both, and the later one counts.
        let mut found = HashMap::new();
        for (status, most) in LISTED {
            let rows = self.store.lobby_games(status.word(), most, MOST_BY_ONE_CREATOR).await?;
            found.extend(
                rows::summaries(&self.store, &rows).await?.into_iter().flatten().map(|game| (game.id, game)),
            );
        }
        let mut games: Vec<Summary> = found.into_values().collect();
        games.sort_unstable_by_key(|game| std::cmp::Reverse(game.id));
        let mut before: HashMap<_, _> = list.games.iter().map(|game| (game.id, game)).collect();
        let mut is_same = |game: &Summary| {
            before.remove(&game.id).is_some_and(|old| {
                (old.status, &old.seats, &old.reserved) == (game.status, &game.seats, &game.reserved)
            })
        };
        let changed: Vec<Summary> = games.iter().filter(|game| !is_same(game)).cloned().collect();
        let removed: Vec<_> = before.into_keys().collect();
        if !list.followers.is_empty() && changed.len() + removed.len() > 0 {
            let text = encode(&Message::new_lobby_changed(changed, removed));
            self.fan_out.wake(list.followers.values().filter(|queue| queue.push(&text)).cloned().collect());
        }
        (list.games, list.whole, list.read_at) = (games, None, Some(Instant::now()));
        Ok(())
    }
}
