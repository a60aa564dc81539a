//! A room's place in the hall: its lock, its followers, and what the keepers may see without the lock.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use hexhall_protocol::{Message, Seat, Timestamp, Uuid};
use tokio_util::sync::DropGuard;

use super::crier::Crier;
use super::presence::Company;
use crate::Outbox;
use crate::outbox::encode;
use crate::room::{Audience, Room};

/// With more followers than this, watchers are written to a few at a time, and presence is sent once a second.
pub(super) const CROWD: usize = 16;

pub(super) struct Table {
    pub id: Uuid,
    pub code: OnceLock<String>,
    /// Held from a decision until its commit has been told, so nobody sees what is not stored.
    pub held: tokio::sync::Mutex<Held>,
    pub signs: parking_lot::Mutex<Signs>,
}

#[derive(Default)]
pub(super) struct Held {
    /// Absent until it is loaded, and from a decision until its commit. So a commit that fails, or
    /// whose task is dropped, leaves no room that is ahead of the database.
    pub room: Option<Box<Room>>,
    /// How many entries of the journal the followers have been told of.
    pub told: u32,
    pub names_epoch: u64,
    pub followers: HashMap<u64, Follower>,
    pub company: Company,
    /// The turn for which a bot is thinking on this node.
    pub thinking: Option<(u32, u32)>,
    /// In a cluster, ends the subscription to the game's news.
    pub listening: Option<DropGuard>,
}

pub(super) struct Follower {
    pub outbox: Arc<dyn Outbox>,
    pub player: Option<Uuid>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Signs {
    pub due: Option<Timestamp>,
    /// The time for which a timer has been set.
    pub armed: Option<Timestamp>,
    pub told: u32,
    pub loaded: bool,
    pub followed: bool,
    pub running: bool,
    pub timed: bool,
    pub over: bool,
    pub presence_changed: bool,
    /// Who follows the game on other nodes.
    pub elsewhere: hexhall_store::Presence,
    /// For how many sweeps nobody has used it.
    pub unused: u32,
}

impl Table {
    pub fn new(id: Uuid) -> Self {
        Self { id, code: OnceLock::new(), held: Default::default(), signs: Default::default() }
    }
}

impl Held {
    pub fn seat_of(&self, follower: &Follower) -> Option<Seat> {
        self.room.as_ref()?.seat_of(follower.player)
    }

    /// Sends each message, written once, to its audience.
    pub fn broadcast(&self, messages: &[(Audience, Message)], crier: &Crier) {
        if self.followers.is_empty() || messages.is_empty() {
            return;
        }
        let is_crowd = self.followers.len() > CROWD;
        let is_seated = |follower| self.seat_of(follower).is_some();
        let mut later = Vec::new();
        for (audience, message) in messages {
            let text = encode(message);
            let hears = |follower| match audience {
                Audience::Everyone => true,
                Audience::Seated => is_seated(follower),
                Audience::Watchers => !is_seated(follower),
            };
            for follower in self.followers.values().filter(|follower| hears(*follower)) {
                if follower.outbox.queue(&text) && is_crowd {
                    later.push(follower.outbox.clone());
                }
            }
        }
        let first = self.followers.values().filter(|follower| !is_crowd || is_seated(*follower));
        first.for_each(|follower| follower.outbox.flush());
        crier.flush(later);
    }
}
