//! What a room is told of the world.

use hexhall_protocol::{Seat, Timestamp, Uuid};

use crate::limits::Limits;

/// The most seats in any game.
pub const MOST_SEATS: usize = 6;

/// All that a room's decisions and views depend on, besides the room.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    /// The time.
    pub now: Timestamp,
    /// Every outage so far, oldest first.
    pub outages: &'a [Outage],
    /// The host's bounds.
    pub limits: &'a Limits,
    /// For shuffles and new games.
    pub random: Random,
    /// When each absent seat went. Empty if that is not known.
    pub absent_since: &'a [Option<Timestamp>],
    /// For each seat, the last stretch in which a failure on the server's side kept it away. It may be empty too.
    pub cut_off: &'a [Option<Outage>],
}

/// A stretch of time that counts on nobody's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    /// The last heartbeat before it.
    pub began: Timestamp,
    /// The first heartbeat after it.
    pub ended: Timestamp,
}

/// Where a room's randomness comes from.
#[derive(Debug, Clone, Copy)]
pub struct Random {
    /// A seed for a shuffle.
    pub seed: fn() -> u64,
    /// The name of a game that is created at this time.
    pub game_name: fn(Timestamp) -> GameName,
}

/// What a game goes by.
#[derive(Debug, Clone)]
pub struct GameName {
    /// For programs.
    pub id: Uuid,
    /// For people.
    pub code: String,
}

impl<'a> Context<'a> {
    /// One that knows nothing of who is connected.
    pub fn new(now: Timestamp, outages: &'a [Outage], limits: &'a Limits, random: Random) -> Self {
        Self { now, outages, limits, random, absent_since: &[], cut_off: &[] }
    }

    /// Whether a seat is known to be absent.
    pub(crate) fn is_absent(&self, seat: Seat) -> bool {
        self.absent_since.get(seat.index()).is_some_and(Option::is_some)
    }

    /// For how many milliseconds a seat has been absent, counting from no earlier than `from`.
    pub(crate) fn absent_ms(&self, seat: Seat, from: Timestamp) -> Option<u64> {
        Some(self.elapsed(self.absent_since.get(seat.index()).copied()??.max(from)))
    }

    /// The milliseconds since then that count.
    pub(crate) fn elapsed(&self, since: Timestamp) -> u64 {
        (self.now.millis() - since.millis() - self.lost(since)).try_into().unwrap_or(0)
    }

    /// When `ms` will have elapsed since then, if there are no more outages.
    pub(crate) fn after(&self, since: Timestamp, ms: u64) -> Timestamp {
        Timestamp::from_millis((since.millis() + self.lost(since)).saturating_add_unsigned(ms))
    }

    fn lost(&self, since: Timestamp) -> i64 {
        let later = self.outages.iter().rev().take_while(|outage| outage.ended > since);
        later.map(|outage| outage.ended.millis() - outage.began.max(since).millis()).sum()
    }
}
