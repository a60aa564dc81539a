use std::collections::BTreeMap;

use derive_new::new;
use hexhall_rules::{Army, Outcome, Position, Rules, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Abort, Comment, Info, Player, Timestamp, Variation, lenient};

/// Everything about a game, as of one `seq`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct State {
    /// What lists show too.
    #[serde(flatten)]
    pub summary: Summary,
    /// The number of the last event that this state includes.
    pub seq: u32,
    /// The record so far: moves, and departures such as `resign:2`.
    pub moves: Vec<String>,
    /// The board.
    #[serde(deserialize_with = "lenient::read")]
    pub position: Position,
    /// Chexs only: the moves open to the seat on turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub legal: Option<Vec<String>>,
    /// Chexs only: the legal moves that lose armies, with those armies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub costly: Option<BTreeMap<String, Vec<Army>>>,
    /// Each seat's time left as the message was sent. Null in an untimed game.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub clocks_ms: Option<Vec<u64>>,
    /// The open offers, each with the seats that offer it, first asker first.
    #[new(default)]
    #[serde(deserialize_with = "lenient::read")]
    pub offers: BTreeMap<Offer, Vec<Seat>>,
    /// The seats that have claimed against the absent seat on turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub claims: Vec<Seat>,
    /// The rematch, once there is one.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub next: Option<Uuid>,
    /// Who starts it. Absent if the last seat's filling does.
    #[serde(default, deserialize_with = "lenient::read", skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub start: Option<Start>,
    /// How many of `moves` were set by its creator. Absent if none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub preset: Option<u32>,
    /// The seats whose live clocks stand still, as their players were away at the start and have yet to come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub awaited: Vec<Seat>,
    /// While the game is paused: when it goes on by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub paused_until: Option<Timestamp>,
    /// What the seats are asked to agree to with the offer `replace`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub replacement: Option<Replacement>,
    /// Its `event`, or what an imported record said about the whole game.
    #[serde(default, skip_serializing_if = "Info::is_empty")]
    #[new(default)]
    pub info: Info,
    /// An imported record's comments on its moves, in order, and one at most for each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub comments: Vec<Comment>,
    /// An imported record's variations.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub variations: Vec<Variation>,
}

/// Someone who would take over a seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Replacement {
    /// The seat.
    pub seat: Seat,
    /// A built-in bot, a watcher, or the seat's own player, who has come back.
    pub player: Player,
}

/// What starts a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Start {
    /// The filling of its last seat.
    Full,
    /// Its creator, with `start`, once every seat is filled.
    Creator,
    /// A way from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

/// A game as lists show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
#[allow(clippy::too_many_arguments, reason = "every game has these")]
pub struct Summary {
    /// The game's id.
    pub id: Uuid,
    /// A short name for the game, to read out or type.
    pub code: String,
    /// How far the game has come.
    #[serde(deserialize_with = "lenient::read")]
    pub status: Status,
    /// Which game, and its options.
    #[serde(deserialize_with = "lenient::read")]
    pub rules: Rules,
    /// Null in an untimed game.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    #[serde(deserialize_with = "lenient::read")]
    pub clock: Option<Clock>,
    /// Who finds it in lists.
    #[serde(deserialize_with = "lenient::read")]
    pub visibility: Visibility,
    /// Whether the result changes ratings.
    #[new(default)]
    pub rated: bool,
    /// Whether it was played here.
    #[serde(deserialize_with = "lenient::read")]
    pub source: Source,
    /// Who created or imported it. Null if the server paired its players, or the host imported it for nobody.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub creator: Option<Uuid>,
    /// The players by seat. A free seat is null.
    pub seats: Vec<Option<Player>>,
    /// By seat, whom it is kept for until the start. Null for a seat that anyone may take.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub reserved: Vec<Option<Player>>,
    /// The tournament that it is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub tournament: Option<Uuid>,
    /// How many entries the record has.
    #[new(default)]
    pub plies: u32,
    /// The seat on turn, while the game is being played.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub turn: Option<Seat>,
    /// Null until the game is finished, and in an aborted game.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub result: Option<Outcome>,
    /// In an aborted game, why. Version 0.1 did not store that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub aborted: Option<Abort>,
    /// When it was created or imported.
    pub created_at: Timestamp,
    /// When the last seat filled; for an imported game, the date in its record.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub started_at: Option<Timestamp>,
    /// When it was finished or aborted.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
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
    /// A status from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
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
    /// Only its players and its creator. Anyone with its id or code can open it.
    Unlisted,
    /// A visibility from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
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
    /// A source from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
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
    /// Stop the clocks, and take no moves.
    Pause,
    /// End a pause early.
    Resume,
    /// Let the state's `replacement` take over its seat.
    Replace,
    /// An offer from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

/// A time control, in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "expected whole seconds, as `initial`, `increment`, `cap` and `overtime` (`periods` and `seconds`), or as `per_move`"
)]
#[non_exhaustive]
pub enum Clock {
    /// A store of time, topped up after each move.
    #[non_exhaustive]
    Live {
        /// Each seat's time at the start.
        initial: u32,
        /// What each move adds.
        #[serde(default)]
        increment: u32,
        /// The most that increments can bring a seat's time to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[new(default)]
        cap: Option<u32>,
        /// Byo-yomi. A seat's `clocks_ms` counts its periods too, so it is always the time until its flag falls.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[new(default)]
        overtime: Option<Overtime>,
    },
    /// The same time for every move.
    #[non_exhaustive]
    Correspondence {
        /// The time for each move.
        per_move: u32,
    },
    /// A time control from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

/// Periods that follow a live clock's main time. A move within one restores it, and one that runs out is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Overtime {
    /// How many there are.
    pub periods: u32,
    /// The length of each.
    pub seconds: u32,
}

/// How fast a game is, by the sum of `initial`, 40 increments and 20 overtime periods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Speed {
    /// Under 3 minutes.
    Bullet,
    /// Under 8.
    Blitz,
    /// Under 25.
    Rapid,
    /// Any longer live clock.
    Classical,
    /// A time for each move, or no clock.
    Correspondence,
    /// A speed from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

impl Speed {
    /// That of a game with this clock.
    pub fn of(clock: Option<Clock>) -> Self {
        let Some(Clock::Live { initial, increment, overtime, .. }) = clock else {
            return Self::Correspondence;
        };
        match u64::from(initial)
            + 40 * u64::from(increment)
            + 20 * overtime.map_or(0, |overtime| u64::from(overtime.seconds))
        {
            ..180 => Self::Bullet,
            180..480 => Self::Blitz,
            480..1500 => Self::Rapid,
            _ => Self::Classical,
        }
    }
}

impl Clock {
    /// A live clock with that `cap`. Any other stays as it is.
    pub fn capped(mut self, most: Option<u32>) -> Self {
        if let Self::Live { cap, .. } = &mut self {
            *cap = most;
        }
        self
    }

    /// A live clock with that `overtime`. Any other stays as it is.
    pub fn with_overtime(mut self, periods: Option<Overtime>) -> Self {
        if let Self::Live { overtime, .. } = &mut self {
            *overtime = periods;
        }
        self
    }
}
