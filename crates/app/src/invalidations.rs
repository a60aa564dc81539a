//! Follows the changes that commands and other nodes make in the database: bans, logouts, names, deletions.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use hexhall_lobby::Rooms;
use hexhall_store::{Error, Invalidation, Meta, Store};

use crate::access::AccessKey;
use crate::sockets::Sockets;
use crate::webhooks::Webhooks;

const POLL: Duration = Duration::from_millis(500);

pub(crate) struct Invalidations {
    store: Store,
    rooms: Arc<Rooms>,
    sockets: Arc<Sockets>,
    key: Arc<AccessKey>,
    webhooks: Arc<Webhooks>,
    /// The id of the last that has been acted on.
    done: tokio::sync::Mutex<i64>,
    begun: AtomicI64,
}

impl Invalidations {
    pub fn new(
        store: Store,
        rooms: Arc<Rooms>,
        sockets: Arc<Sockets>,
        key: Arc<AccessKey>,
        webhooks: Arc<Webhooks>,
        last: i64,
    ) -> Self {
        Self { store, rooms, sockets, key, webhooks, done: last.into(), begun: last.into() }
    }

    /// Changes before any socket is looked at for an invalidation, so a socket that logs in meanwhile can tell.
    pub fn position(&self) -> i64 {
        self.begun.load(Ordering::SeqCst)
    }

    pub async fn follow(self: Arc<Self>) {
        loop {
            tokio::time::sleep(POLL).await;
            self.catch_up().await;
        }
    }

    /// Acts on the new ones now. What fails is tried again at the next poll.
    pub async fn catch_up(&self) {
        let _ = Box::pin(self.read()).await;
    }

    async fn read(&self) -> Result<(), Error> {
        let mut done = self.done.lock().await;
        for (id, invalidation) in self.store.invalidations(*done).await? {
            self.begun.store(id, Ordering::SeqCst);
            match invalidation {
                Invalidation::Tokens(player) => self.sockets.recheck(&self.store, player).await?,
                Invalidation::Name(player) => {
                    self.sockets.recheck(&self.store, player).await?;
                    self.rooms.person_changed(player).await;
                }
                Invalidation::Game(game) => self.rooms.forget(game).await,
                Invalidation::Webhooks => self.webhooks.reload(&self.store).await?,
                Invalidation::AccessKey => {
                    self.key.replace(self.store.meta(Meta::AccessKey).await?.as_deref())
                }
            }
            *done = id;
        }
        Ok(())
    }
}
