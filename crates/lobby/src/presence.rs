//! Who is connected to one game, and whose absence is the server's fault.

use hexhall_protocol::{Message, Seat, Timestamp, Uuid};
use hexhall_room::{MOST_SEATS, Outage};
use hexhall_store::{Elsewhere, Presence};

/// When everybody at a table goes within this long, something between them and the server has failed.
const TOGETHER_MS: i64 = 5_000;

#[derive(Default)]
pub(crate) struct RoomPresence {
    /// On this node.
    pub here: Presence,
    /// When the room was loaded on this node.
    here_since: Timestamp,
    /// On all nodes, as the followers last heard it. Absent until the room has been loaded.
    sent: Option<Presence>,
    /// When each absent seat went, as far as this node has seen.
    pub absent_since: [Option<Timestamp>; MOST_SEATS],
    /// For each seat, the last stretch in which a failure of ours kept it away. It is empty until there is one.
    pub cut_off: Vec<Option<Outage>>,
}

/// What else decides who counts as present.
pub(crate) struct Surroundings {
    pub elsewhere: Elsewhere,
    /// A bit for each seat that has a bot, and for each that has a person.
    pub bots: u8,
    pub people: u8,
    pub last_outage: Option<Outage>,
    pub now: Timestamp,
}

fn seats_of(bits: u8) -> impl Iterator<Item = usize> {
    (0..MOST_SEATS).filter(move |seat| bits >> seat & 1 == 1)
}

impl RoomPresence {
    pub fn is_unknown(&self) -> bool {
        self.sent.is_none()
    }

    /// Notes who is connected on all nodes, and tells whether that has changed.
    pub fn update(&mut self, around: &Surroundings) -> bool {
        let Surroundings { elsewhere, bots, people, last_outage, now } = *around;
        if self.sent.is_none() {
            self.here_since = now;
        }
        let mut all = self.here.and(elsewhere.presence);
        all.seats |= bots;
        for (seat, since) in self.absent_since.iter_mut().enumerate() {
            *since = (all.seats >> seat & 1 == 0).then(|| since.unwrap_or(now));
        }
        let went_just_now = |seat: usize| {
            self.absent_since[seat].is_some_and(|since| now.millis() - since.millis() <= TOGETHER_MS)
        };
        match (self.sent, last_outage) {
            // After a restart, clients take a while to come back.
            (None, Some(outage)) => self.cut(people, outage.ended),
            (Some(before), _)
                if before.seats & people != 0
                    && people.count_ones() > 1
                    && seats_of(people).all(went_just_now) =>
            {
                let first = seats_of(people).filter_map(|seat| self.absent_since[seat]).min();
                self.cut(people, first.unwrap_or(now));
            }
            _ => {}
        }
        self.cut(elsewhere.stranded, Timestamp::from_millis(elsewhere.stranded_at));
        self.reconnect(self.here.seats | (elsewhere.presence.seats & !elsewhere.stranded), now);
        self.sent.replace(all) != Some(all)
    }

    /// Notes that this node did not serve its own players for a while, though others served theirs.
    pub fn note_stall(&mut self, stall: Outage) {
        // Those who came later were not held up by it.
        if stall.ended > self.here_since {
            self.cut(self.here.seats, stall.began);
            self.reconnect(self.here.seats, stall.ended);
        }
    }

    fn cut(&mut self, seats: u8, began: Timestamp) {
        for seat in seats_of(seats) {
            self.cut_off.resize(MOST_SEATS, None);
            if self.cut_off[seat].is_none_or(|earlier| earlier.began < began) {
                self.cut_off[seat] = Some(Outage { began, ended: Timestamp::from_millis(i64::MAX) });
            }
        }
    }

    fn reconnect(&mut self, seats: u8, at: Timestamp) {
        for seat in seats_of(seats) {
            if let Some(Some(stretch)) = self.cut_off.get_mut(seat) {
                stretch.ended = stretch.ended.min(at);
            }
        }
    }

    pub fn message(&self, game: Uuid) -> Message {
        let Presence { seats, watchers } = self.sent.unwrap_or_default();
        Message::new_presence(game, seats_of(seats).map(|seat| Seat(seat as u8)).collect(), watchers)
    }
}
