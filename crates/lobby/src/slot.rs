//! A room's place in memory: its lock, its followers, and what background tasks may see without the lock.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use hexhall_protocol::{Message, Player, Seat, Timestamp, Uuid};
use hexhall_room::{Audience, Room};
use hexhall_store::Elsewhere;
use tokio_util::sync::DropGuard;

use crate::fan_out::{FanOut, LARGE_AUDIENCE};
use crate::presence::RoomPresence;
use crate::send_queue::{SendQueue, encode};

const MOST_NAMED_WATCHERS: usize = 200;

pub(crate) struct RoomSlot {
    pub id: Uuid,
    pub code: OnceLock<String>,
    /// Held from a decision until its commit has been told, so nobody sees what is not stored.
    pub state: tokio::sync::Mutex<SlotState>,
    pub flags: parking_lot::Mutex<SlotFlags>,
}

#[derive(Default)]
pub(crate) struct SlotState {
    /// Absent until it is loaded, and from a decision until its commit. So a commit that fails, or
    /// whose task is dropped, leaves no room that is ahead of the database.
    pub room: Option<Box<Room>>,
    /// How many entries of the journal the followers have been told of.
    pub told: u32,
    pub due: Option<Timestamp>,
    pub followers: HashMap<u64, Follower>,
    pub presence: RoomPresence,
    /// The `ply` and `seq` of the turn for which a bot is thinking on this node.
    pub thinking: Option<(u32, u32)>,
    /// In a cluster, ends the subscription to the game's events.
    pub subscription: Option<DropGuard>,
}

pub(crate) struct Follower {
    pub queue: Arc<SendQueue>,
    pub player: Option<Uuid>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SlotFlags {
    pub told: u32,
    pub loaded: bool,
    pub followed: bool,
    pub running: bool,
    pub timed: bool,
    pub over: bool,
    pub on_turn: Option<Uuid>,
    pub presence_changed: bool,
    /// A clock waits for one of the followers.
    pub has_arrival: bool,
    /// Who follows the game on other nodes.
    pub elsewhere: Elsewhere,
    /// For how many seconds nobody has used it.
    pub unused: u32,
}

impl RoomSlot {
    pub fn new(id: Uuid) -> Self {
        Self { id, code: OnceLock::new(), state: Default::default(), flags: Default::default() }
    }
}

impl SlotState {
    pub fn seat_of(&self, follower: &Follower) -> Option<Seat> {
        self.room.as_ref()?.seat_of(follower.player)
    }

    /// The players whose clocks wait for them, though they follow the game on this node.
    pub fn arrivals(&self) -> Vec<Player> {
        let awaited = self.room.iter().flat_map(|room| room.awaited_players());
        let here = awaited.filter(|(seat, _)| self.presence.here.seats >> seat.0 & 1 == 1);
        here.map(|(_, player)| player.clone()).collect()
    }

    pub fn named_watchers(&self) -> Vec<Uuid> {
        let watchers = self.followers.values().filter(|follower| self.seat_of(follower).is_none());
        watchers.filter_map(|follower| follower.player).take(MOST_NAMED_WATCHERS).collect()
    }

    /// Sends each message, serialized once, to its audience.
    pub fn broadcast(&self, messages: &[(Audience, Message)], fan_out: &FanOut) {
        if self.followers.is_empty() || messages.is_empty() {
            return;
        }
        let is_large = self.followers.len() > LARGE_AUDIENCE;
        let is_seated = |follower| self.seat_of(follower).is_some();
        let mut later = Vec::new();
        for (audience, message) in messages {
            let text = encode(message);
            let hears = |follower| match audience {
                Audience::Everyone => true,
                Audience::Seated => is_seated(follower),
                Audience::Watchers => !is_seated(follower),
                Audience::Seat(seat) => self.seat_of(follower) == Some(*seat),
            };
            for follower in self.followers.values().filter(|follower| hears(*follower)) {
                if follower.queue.push(&text) && is_large {
                    later.push(follower.queue.clone());
                }
            }
        }
        let first = self.followers.values().filter(|follower| !is_large || is_seated(*follower));
        first.for_each(|follower| follower.queue.wake());
        fan_out.wake(later);
    }
}
