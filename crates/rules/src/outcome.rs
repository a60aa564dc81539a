//! How a game ended.

use std::fmt;

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::Seat;

/// The result of a finished game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// What ended the game.
    pub reason: Reason,
    /// The winner; none in a draw.
    pub winner: Option<Seat>,
    /// Each seat's place, from 1. Seats that drew share first place.
    pub ranks: Vec<u8>,
    /// A shortest winning chain, when a Hex game was won by connection.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<String>>,
}

/// What ended a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A Hex chain joined its two sides.
    Connection,
    /// The last rival lost its last army.
    Mate,
    /// The last rival resigned.
    Resignation,
    /// The last rival ran out of time.
    Timeout,
    /// A record says that the loser forfeited.
    Forfeit,
    /// Drawn, for want of a legal move.
    Stalemate,
    /// Drawn, as only kings are left.
    BareKings,
    /// Drawn, as a position stood for the third time.
    Repetition,
    /// Drawn, after 50 quiet moves for each seat left.
    NoProgress,
    /// Drawn, as the remaining seats agreed.
    Agreement,
    /// Drawn, as the game reached the most moves that its host allows.
    MoveLimit,
    /// A record names a winner and no reason, or the reason is from a later version.
    #[serde(other)]
    Unknown,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Connection => "connection",
            Self::Mate => "mate",
            Self::Resignation => "resignation",
            Self::Timeout => "timeout",
            Self::Forfeit => "forfeit",
            Self::Stalemate => "stalemate",
            Self::BareKings => "bare_kings",
            Self::Repetition => "repetition",
            Self::NoProgress => "no_progress",
            Self::Agreement => "agreement",
            Self::MoveLimit => "move_limit",
            Self::Unknown => "unknown",
        })
    }
}
