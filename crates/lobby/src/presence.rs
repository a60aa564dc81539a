//! Who is connected to one game.

use hexhall_protocol::{Message, Seat, Timestamp, Uuid};
use hexhall_room::MOST_SEATS;
use hexhall_store::Presence;

#[derive(Default)]
pub(crate) struct RoomPresence {
    /// On this node.
    pub here: Presence,
    /// On all nodes, as the followers last heard it. Absent until the room has been loaded.
    sent: Option<Presence>,
    /// When each absent seat went, as far as this node has seen.
    pub absent_since: [Option<Timestamp>; MOST_SEATS],
}

impl RoomPresence {
    pub fn is_unknown(&self) -> bool {
        self.sent.is_none()
    }

    /// Notes who is connected on all nodes, and tells whether that is news.
    pub fn update(&mut self, all: Presence, now: Timestamp) -> bool {
        for (seat, since) in self.absent_since.iter_mut().enumerate() {
            *since = (all.seats >> seat & 1 == 0).then(|| since.unwrap_or(now));
        }
        self.sent.replace(all) != Some(all)
    }

    pub fn message(&self, game: Uuid) -> Message {
        let Presence { seats, watchers } = self.sent.unwrap_or_default();
        Message::new_presence(
            game,
            (0..8).filter(|seat| seats >> seat & 1 == 1).map(Seat).collect(),
            watchers,
        )
    }
}
