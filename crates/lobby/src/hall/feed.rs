//! The list of open games. It is read from the database, so it is the same on every node.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use hexhall_protocol::{Message, Refusal, Status, Summary};
use hexhall_store::Filter;
use tokio::sync::{Mutex, Notify};
use tokio::time::{sleep, timeout};

use super::Hall;
use super::table::CROWD;
use crate::outbox::encode;
use crate::{Outbox, unavailable};

/// The newest of each are listed; `GET /games` has the rest.
const LISTED: [(Status, u32); 2] = [(Status::Waiting, 200), (Status::Playing, 100)];
/// Finds changes of which there was no news.
const POLL: Duration = Duration::from_secs(1);
/// Changes are gathered for this long, and longer for each follower, so a crowd costs a bounded share of time.
const PAUSE: Duration = Duration::from_millis(100);
const PAUSE_A_FOLLOWER: Duration = Duration::from_micros(400);

#[derive(Default)]
pub(super) struct Feed {
    board: Mutex<Board>,
    poked: Notify,
    /// There has been a poke since the list was last read.
    stale: AtomicBool,
}

#[derive(Default)]
struct Board {
    followers: HashMap<u64, Arc<dyn Outbox>>,
    games: Vec<Summary>,
    read_at: Option<Instant>,
    /// The `lobby` message for `games`, once someone has needed it.
    whole: Option<Bytes>,
}

impl Feed {
    pub fn poke(&self) {
        self.stale.store(true, Ordering::Relaxed);
        self.poked.notify_one();
    }

    pub async fn unfollow(&self, outbox: &dyn Outbox) {
        self.board.lock().await.followers.remove(&outbox.id());
    }
}

impl Hall {
    pub(super) async fn follow_feed(&self, outbox: &Arc<dyn Outbox>) -> Result<(), Refusal> {
        let mut board = self.feed.board.lock().await;
        let is_old =
            self.feed.stale.load(Ordering::Relaxed) || board.read_at.is_none_or(|at| at.elapsed() > POLL);
        if is_old && board.followers.len() <= CROWD {
            self.refresh(&mut board).await?;
        }
        let Board { followers, games, whole, .. } = &mut *board;
        outbox.queue(whole.get_or_insert_with(|| encode(&Message::Lobby { games: games.clone() })));
        outbox.flush();
        followers.insert(outbox.id(), outbox.clone());
        Ok(())
    }

    pub(super) async fn keep_feed(self: Arc<Self>) {
        loop {
            let _ = timeout(POLL, self.feed.poked.notified()).await;
            let mut board = self.feed.board.lock().await;
            let followers = u32::try_from(board.followers.len()).unwrap_or(u32::MAX);
            if followers == 0 {
                *board = Board::default();
            } else {
                let _ = self.refresh(&mut board).await;
            }
            drop(board);
            sleep(PAUSE + PAUSE_A_FOLLOWER * followers).await;
        }
    }

    /// Reads the list again, and sends the followers the difference.
    async fn refresh(&self, board: &mut Board) -> Result<(), Refusal> {
        self.feed.stale.store(false, Ordering::Relaxed);
        board.read_at = None;
        // A game that starts between the two reads is in both, and the later one counts.
        let mut found = HashMap::new();
        for (status, most) in LISTED {
            let games = self.store.games(&Filter { status: Some(status), ..Filter::default() }, most).await;
            found.extend(games.map_err(unavailable)?.into_iter().map(|game| (game.id, game)));
        }
        let mut games: Vec<Summary> = found.into_values().collect();
        games.sort_unstable_by_key(|game| std::cmp::Reverse(game.id));
        let mut before: HashMap<_, _> = board.games.iter().map(|game| (game.id, game)).collect();
        let mut is_same = |game: &Summary| {
            before.remove(&game.id).is_some_and(|old| (old.status, &old.seats) == (game.status, &game.seats))
        };
        let changed: Vec<Summary> = games.iter().filter(|game| !is_same(game)).cloned().collect();
        let removed: Vec<_> = before.into_keys().collect();
        if !board.followers.is_empty() && changed.len() + removed.len() > 0 {
            let text = encode(&Message::LobbyChanged { games: changed, removed });
            self.crier
                .flush(board.followers.values().filter(|outbox| outbox.queue(&text)).cloned().collect());
        }
        (board.games, board.whole, board.read_at) = (games, None, Some(Instant::now()));
        Ok(())
    }
}
