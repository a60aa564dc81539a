//! Who plays, and with what.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A player's place in a game, counted from 0. Seat 0 moves first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat's place in a list that has one entry a seat.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of Chexs pieces, counted from 0. Seat n starts with army n, and may win others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct Army(pub u8);

impl Army {
    /// The army's place in a position's list of armies.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// White, black, red, green, blue or yellow, in lower case; grey for a number that no game has.
    pub fn colour(self) -> &'static str {
        ["white", "black", "red", "green", "blue", "yellow"].get(self.index()).unwrap_or(&"grey")
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
