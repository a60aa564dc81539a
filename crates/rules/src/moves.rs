//! The entries of a game's record.

use std::fmt;

use crate::chexs::{BoardSize, Step};
use crate::error::quote;
use crate::hex::Action;
use crate::{MoveError, Reason, Seat};

/// One entry of a game's record: a move or a departure.
///
/// [`Game::parse`](crate::Game::parse) reads one, and `Display` writes its canonical text:
/// `f6`, `swap`, `a5a6q`, `resign:2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Entry);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    Hex(Action),
    Chexs(BoardSize, Step),
    Departure(Seat, Departure),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Departure {
    Resign,
    Timeout,
}

impl Move {
    /// The seat gives up, on its turn or not.
    pub fn resign(seat: Seat) -> Move {
        Move(Entry::Departure(seat, Departure::Resign))
    }

    /// The seat has run out of time.
    pub fn timeout(seat: Seat) -> Move {
        Move(Entry::Departure(seat, Departure::Timeout))
    }

    /// The seat that leaves, if this is a departure.
    pub fn leaver(self) -> Option<Seat> {
        match self.0 {
            Entry::Departure(seat, _) => Some(seat),
            _ => None,
        }
    }

    /// Reads lower-case text as a departure; none if it does not start like one.
    pub(crate) fn parse_departure(text: &str, seats: u8) -> Option<Result<Move, MoveError>> {
        let how =
            [Departure::Resign, Departure::Timeout].into_iter().find(|how| text.starts_with(how.word()))?;
        let seat = match text.as_bytes()[how.word().len()..] {
            [b':', digit] => digit.checked_sub(b'0').filter(|&seat| seat < seats),
            _ => None,
        };
        Some(seat.map(|seat| Move(Entry::Departure(Seat(seat), how))).ok_or_else(|| {
            let (word, last) = (how.word(), seats - 1);
            MoveError(format!(
                "{} is not a move: a departure names its seat, {word}:0 to {word}:{last}",
                quote(text)
            ))
        }))
    }
}

impl Departure {
    fn word(self) -> &'static str {
        match self {
            Departure::Resign => "resign",
            Departure::Timeout => "timeout",
        }
    }

    pub(crate) fn reason(self) -> Reason {
        match self {
            Departure::Resign => Reason::Resignation,
            Departure::Timeout => Reason::Timeout,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() { f.pad(&self.0.to_string()) } else { self.0.fmt(f) }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Entry::Hex(action) => action.fmt(f),
            Entry::Chexs(size, step) => step.write(size.geometry(), f),
            Entry::Departure(seat, how) => write!(f, "{}:{seat}", how.word()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}
