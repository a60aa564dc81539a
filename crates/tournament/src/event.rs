//! What a tournament's journal holds. It is stored, so a field may be added with a default, and nothing renamed.

use hexhall_protocol::{Timestamp, Uuid};
use serde::{Deserialize, Serialize};

/// Who has entered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// The player with this id.
    Person(Uuid),
    /// A built-in bot of this level.
    Bot(u8),
}

impl Who {
    /// The player's id, unless it is a bot.
    pub fn person(self) -> Option<Uuid> {
        if let Self::Person(id) = self { Some(id) } else { None }
    }
}

/// Why an entrant is no longer paired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Withdrawal {
    /// They asked.
    Own,
    /// They did not check in, or did not come to their games.
    Absent,
    /// This organiser or moderator removed them.
    RemovedBy(Uuid),
}

/// How a game ended.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    /// Each seat's place, from 1. Empty if the game was aborted or deleted.
    pub ranks: Vec<u8>,
    /// The seats that were timed out before their first move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub no_shows: Vec<u8>,
}

/// Entrants, tables and pairings are named by their place in the order in which they were added, from 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    Created,
    /// Someone new, whose `rating` seeds them.
    Entered {
        who: Who,
        rating: i32,
        checked_in: bool,
    },
    /// An entrant has checked in, or come back after withdrawing.
    Confirmed {
        entrant: usize,
        checked_in: bool,
    },
    Withdrew {
        entrant: usize,
        why: Withdrawal,
    },
    CheckInOpened,
    /// `seeding` has the entrants who play, strongest first.
    Started {
        seeding: Vec<usize>,
    },
    /// Each table has its entrants by seat. One with a single entrant is a bye.
    Paired {
        round: u32,
        tables: Vec<Vec<usize>>,
    },
    /// One more game for those who are level at a knockout's table.
    DeciderAdded {
        table: usize,
        seats: Vec<usize>,
    },
    /// `seats` leaves out those who have withdrawn since the pairing.
    GameStarted {
        pairing: usize,
        game: Uuid,
        seats: Vec<usize>,
    },
    /// Too few are left for the game. Whoever is gets its point.
    Forfeited {
        pairing: usize,
    },
    GameEnded {
        pairing: usize,
        result: GameResult,
    },
    Corrected {
        pairing: usize,
        ranks: Vec<u8>,
        by: Uuid,
    },
    /// `game` no longer counts, and another is to be played.
    Replayed {
        pairing: usize,
        game: Uuid,
        by: Uuid,
    },
    Paused {
        by: Uuid,
    },
    Resumed {
        by: Uuid,
    },
    /// With nobody to have done it, too few had come.
    Cancelled {
        by: Option<Uuid>,
    },
    Finished,
}

/// An event with its place and time.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Its place in the journal, from 1.
    pub n: u32,
    /// When it happened.
    pub at: Timestamp,
    /// What happened.
    pub event: Event,
}
