//! The open sockets, so that a shutdown, a ban or a change of name can reach them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hexhall_lobby::{CloseReason, SendQueue, rows};
use hexhall_protocol::{Message, Player, Uuid};
use hexhall_store::{Error, Store, TokenHash};
use parking_lot::Mutex;

use crate::access::{banned, unknown_token};

/// Every open socket.
#[derive(Default)]
pub struct Sockets(Mutex<State>);

#[derive(Default)]
struct State {
    all: HashMap<u64, Arc<SendQueue>>,
    by_player: HashMap<Uuid, Vec<Arc<AuthedSocket>>>,
    are_closing: bool,
}

/// A socket that has said `hello`.
pub(crate) struct AuthedSocket {
    pub id: Uuid,
    pub token: TokenHash,
    pub queue: Arc<SendQueue>,
    /// As the database has them now.
    pub player: Mutex<Arc<Player>>,
    pub is_muted: AtomicBool,
}

impl Sockets {
    /// How many are open.
    pub fn count(&self) -> usize {
        self.0.lock().all.len()
    }

    pub(crate) fn is_online(&self, player: Uuid) -> bool {
        self.0.lock().by_player.contains_key(&player)
    }

    pub(crate) fn online(&self) -> HashSet<Uuid> {
        self.0.lock().by_player.keys().copied().collect()
    }

    pub(crate) fn add(&self, queue: &Arc<SendQueue>) {
        let mut state = self.0.lock();
        if state.are_closing {
            queue.close(CloseReason::Restart);
        }
        state.all.insert(queue.id(), queue.clone());
    }

    pub(crate) fn add_authed(&self, socket: Arc<AuthedSocket>) {
        self.0.lock().by_player.entry(socket.id).or_insert_with(|| Vec::with_capacity(1)).push(socket);
    }

    pub(crate) fn remove(&self, queue: &SendQueue, player: Option<Uuid>) {
        let mut state = self.0.lock();
        state.all.remove(&queue.id());
        if let Some(player) = player
            && let Some(sockets) = state.by_player.get_mut(&player)
        {
            sockets.retain(|socket| socket.queue.id() != queue.id());
            if sockets.is_empty() {
                state.by_player.remove(&player);
            }
        }
    }

    pub(crate) fn close_all(&self) {
        let mut state = self.0.lock();
        state.are_closing = true;
        state.all.values().for_each(|queue| queue.close(CloseReason::Restart));
    }

    pub(crate) fn are_closing(&self) -> bool {
        self.0.lock().are_closing
    }

    /// Looks the tokens of a player's sockets up again, and closes those that are no longer good.
    pub(crate) async fn recheck(&self, store: &Store, player: Uuid) -> Result<(), Error> {
        let sockets = self.0.lock().by_player.get(&player).cloned().unwrap_or_default();
        for socket in sockets {
            let refusal = match store.account_by_token(socket.token).await? {
                Some(account) if account.banned => banned(),
                None => unknown_token(),
                Some(account) => {
                    *socket.player.lock() = Arc::new(rows::player(&account));
                    socket.is_muted.store(account.muted, Ordering::Relaxed);
                    continue;
                }
            };
            socket.queue.send(&Message::new_error(None, refusal));
            socket.queue.close(CloseReason::Revoked);
        }
        Ok(())
    }
}
