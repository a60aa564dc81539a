//! The open sockets, so that a shutdown, a ban or a change of name can reach them.

use std::collections::HashMap;
use std::sync::Arc;

use hexhall_lobby::Outbox as _;
use hexhall_protocol::{Message, Player, Uuid};
use hexhall_store::{Error, Store, TokenHash};
use parking_lot::Mutex;

use super::outbox::{Farewell, Outbox};
use crate::accounts::{banned, unknown_token};

#[derive(Default)]
pub(crate) struct Registry {
    all: Mutex<Everyone>,
    by_player: Mutex<HashMap<Uuid, Vec<Arc<Badge>>>>,
}

#[derive(Default)]
struct Everyone {
    outboxes: HashMap<u64, Arc<Outbox>>,
    stopping: bool,
}

/// A socket that has said `hello`.
pub(super) struct Badge {
    pub player: Uuid,
    pub token: TokenHash,
    pub outbox: Arc<Outbox>,
    /// The player as the database has them now, until the socket has taken note.
    pub changed: Mutex<Option<Box<Player>>>,
}

impl Registry {
    pub fn len(&self) -> usize {
        self.all.lock().outboxes.len()
    }

    pub(super) fn add(&self, outbox: &Arc<Outbox>) {
        let mut all = self.all.lock();
        if all.stopping {
            outbox.close(Farewell::Restart);
        }
        all.outboxes.insert(outbox.id(), outbox.clone());
    }

    pub(super) fn add_badge(&self, badge: Arc<Badge>) {
        self.by_player.lock().entry(badge.player).or_insert_with(|| Vec::with_capacity(1)).push(badge);
    }

    pub(super) fn remove(&self, outbox: &Outbox, player: Option<Uuid>) {
        self.all.lock().outboxes.remove(&outbox.id());
        let mut by_player = self.by_player.lock();
        if let Some(player) = player
            && let Some(badges) = by_player.get_mut(&player)
        {
            badges.retain(|badge| badge.outbox.id() != outbox.id());
            if badges.is_empty() {
                by_player.remove(&player);
            }
        }
    }

    pub fn close_all(&self) {
        let mut all = self.all.lock();
        all.stopping = true;
        all.outboxes.values().for_each(|outbox| outbox.close(Farewell::Restart));
    }

    /// Looks the tokens of a player's sockets up again, and closes those that are no longer good.
    pub async fn recheck(&self, store: &Store, player: Uuid) -> Result<(), Error> {
        let badges = self.by_player.lock().get(&player).cloned().unwrap_or_default();
        for badge in badges {
            let refusal = match store.account_by_token(badge.token).await? {
                Some(account) if account.banned => banned(),
                None => unknown_token(),
                Some(account) => {
                    *badge.changed.lock() = Some(Box::new(account.player));
                    continue;
                }
            };
            badge.outbox.send(&Message::Error { id: None, refusal });
            badge.outbox.close(Farewell::Revoked);
        }
        Ok(())
    }
}
