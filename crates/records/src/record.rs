use hexhall_protocol::{Clock, Timestamp};
use hexhall_rules::{Move, Outcome, Rules};

use crate::Notes;

/// A game read from a file or a link.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// Which game, and its options.
    pub rules: Rules,
    /// One entry a seat: plain text of 1 to 100 characters, without control characters.
    pub names: Vec<Option<String>>,
    /// The day as the record writes it, at midnight in UTC unless it gives a time in UTC.
    pub date: Option<Timestamp>,
    /// The time control, if it is one that Hexhall has.
    pub clock: Option<Clock>,
    /// Every one is legal. A resignation or timeout with two seats left is in `result` instead.
    pub moves: Vec<RecordMove>,
    /// `None` if the game is unfinished, or the record does not say.
    pub result: Option<Outcome>,
    /// Whatever else it says.
    pub notes: Notes,
}

/// One entry of a [`Record`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RecordMove {
    /// The move or departure.
    pub mv: Move,
    /// When it was played.
    pub at: Option<Timestamp>,
    /// The mover's time left afterwards.
    pub clock_ms: Option<u64>,
}
