use std::collections::BTreeMap;

use hexhall_rules::{Army, Outcome, Position, Rules, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Player, Timestamp};

/// Everything about a game, as of one `seq`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct State {
    /// What lists show too.
    #[serde(flatten)]
    pub summary: Summary,
    /// The number of the last event that this state includes.
    pub seq: u32,
    /// The record so far: moves, and departures such as `resign:2`.
    pub moves: Vec<String>,
    /// The board.
    pub position: Position,
    /// Chexs only: the moves open to the seat on turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<String>>,
    /// Chexs only: the legal moves that lose armies, with those armies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costly: Option<BTreeMap<String, Vec<Army>>>,
    /// Each seat's time left as the message was sent. Null in an untimed game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub clocks_ms: Option<Vec<u64>>,
    /// The open offers, each with the seats that offer it, first asker first.
    pub offers: BTreeMap<Offer, Vec<Seat>>,
    /// The seats that have claimed against the absent seat on turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Seat>,
    /// The rematch, once there is one.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<Uuid>,
}

/// A game as lists show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Summary {
    /// The game's id.
    pub id: Uuid,
    /// A short name for the game, to read out or type.
    pub code: String,
    /// How far the game has come.
    pub status: Status,
    /// Which game, and its options.
    pub rules: Rules,
    /// Null in an untimed game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub clock: Option<Clock>,
    /// Who finds it in lists.
    pub visibility: Visibility,
    /// Whether the result changes ratings.
    pub rated: bool,
    /// Whether it was played here.
    pub source: Source,
    /// Who created or imported it. Null if the host imported it for nobody.
    #[cfg_attr(feature = "schema", schema(required))]
    pub creator: Option<Uuid>,
    /// The players by seat. A free seat is null.
    pub seats: Vec<Option<Player>>,
    /// How many entries the record has.
    pub plies: u32,
    /// The seat on turn, while the game is being played.
    #[cfg_attr(feature = "schema", schema(required))]
    pub turn: Option<Seat>,
    /// Null until the game is finished, and in an aborted game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub result: Option<Outcome>,
    /// When it was created or imported.
    pub created_at: Timestamp,
    /// When the last seat filled; for an imported game, the date in its record.
    #[cfg_attr(feature = "schema", schema(required))]
    pub started_at: Option<Timestamp>,
    /// When it was finished or aborted.
    #[cfg_attr(feature = "schema", schema(required))]
    pub ended_at: Option<Timestamp>,
}

/// How far a game has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A seat is still free.
    Waiting,
    /// Under way.
    Playing,
    /// Over, with a result.
    Finished,
    /// Called off, with no result.
    Aborted,
}

impl Status {
    /// Whether the game is finished or aborted.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Aborted)
    }
}

/// Who finds a game in lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Visibility {
    /// Everyone.
    Public,
    /// Only its players. Anyone with its id or code can open it.
    Unlisted,
}

/// Where a game came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// It was played on this server.
    Played,
    /// It was read from a record.
    Imported,
}

/// What seats can agree on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Offer {
    /// The remaining seats share first place. Chexs only.
    Draw,
    /// Undo through the first asker's last move.
    Takeback,
    /// End with no result.
    Abort,
    /// Play again, with the seats rotated.
    Rematch,
}

/// A time control, in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected whole seconds, as `initial` and `increment`, or as `per_move`")]
#[non_exhaustive]
pub enum Clock {
    /// A store of time, topped up after each move.
    Live {
        /// Each seat's time at the start.
        initial: u32,
        /// What each move adds.
        #[serde(default)]
        increment: u32,
    },
    /// The same time for every move.
    Correspondence {
        /// The time for each move.
        per_move: u32,
    },
}
