//! What a record says besides its players, moves and result. All of it is plain text.

use derive_new::new;
use serde::{Deserialize, Serialize};

/// What a record says about the whole game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Info {
    /// The tournament or match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The event's round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<String>,
    /// Where it was played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The number or name that the game has at its source, such as Little Golem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// The comment on the whole game. It may have several lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

impl Info {
    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A record's comment on a move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Comment {
    /// The move's place in the game, from 0. In a variation too it counts from the game's start.
    pub ply: u32,
    /// What it says. It may have several lines.
    pub text: String,
}

/// Legal moves that could have been played in place of others.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Variation {
    /// The index of the earlier variation that this one leaves. Absent if it leaves the game itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    /// The ply of the move that its first move replaces.
    pub ply: u32,
    /// One or more, spelled as a game's are.
    pub moves: Vec<String>,
    /// The comments on them, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
}
