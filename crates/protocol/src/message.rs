use std::collections::BTreeMap;

use derive_new::new;
use hexhall_rules::{Army, Outcome, Position, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Abort, Notice, Offer, Player, Refusal, RequestId, State, Status, Summary, Timestamp, lenient};

/// What the server sends on a WebSocket.
///
/// Those with a `seq` are the events of their `game`: after a `state`, a follower gets each later
/// one once, in order, and only after it has been stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, clippy::too_many_arguments, reason = "each variant describes its fields")]
pub enum Message {
    /// Answers `hello`. Keep the `token` to come back as this player. `games` are their unfinished games.
    #[non_exhaustive]
    Welcome { player: Player, token: String, games: Vec<Uuid> },
    /// The request with this `id` succeeded.
    #[non_exhaustive]
    Ok { id: RequestId },
    /// A request was refused; `id` is that request's, if it had one.
    #[non_exhaustive]
    Error {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<RequestId>,
        #[serde(flatten)]
        refusal: Refusal,
    },
    /// The whole game, on following it. Recent `chat` lines and `presence` come after.
    #[non_exhaustive]
    State { game: Uuid, state: Box<State> },
    /// A player took a seat.
    #[non_exhaustive]
    Joined { game: Uuid, seq: u32, seat: Seat, player: Player },
    /// A seat is free again. With `kicked`, the creator emptied it, and that player cannot sit again.
    #[non_exhaustive]
    Left {
        game: Uuid,
        seq: u32,
        seat: Seat,
        player: Player,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        kicked: bool,
    },
    /// The game has begun. Seats may have been shuffled.
    #[non_exhaustive]
    Started { game: Uuid, seq: u32, state: Box<State> },
    /// Entry number `ply` of the record, from 0. It withdraws all offers and claims. `turn` is null if it
    /// ended the game. Timed games add `clocks_ms`; Chexs adds `position`, `legal` and `costly`.
    #[non_exhaustive]
    Moved {
        game: Uuid,
        seq: u32,
        ply: u32,
        seat: Seat,
        #[serde(rename = "move")]
        text: String,
        #[cfg_attr(feature = "schema", schema(required))]
        turn: Option<Seat>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clocks_ms: Option<Vec<u64>>,
        #[serde(default, deserialize_with = "lenient::read", skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        legal: Option<Vec<String>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        costly: Option<BTreeMap<String, Vec<Army>>>,
    },
    /// Moves were undone.
    #[non_exhaustive]
    TookBack { game: Uuid, seq: u32, state: Box<State> },
    /// The game is finished, or aborted with a null `result` and the cause in `aborted`. Timed games add the final `clocks_ms`.
    #[non_exhaustive]
    Ended {
        game: Uuid,
        seq: u32,
        #[serde(deserialize_with = "lenient::read")]
        status: Status,
        #[cfg_attr(feature = "schema", schema(required))]
        result: Option<Outcome>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aborted: Option<Abort>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clocks_ms: Option<Vec<u64>>,
    },
    /// A seat made or joined an offer.
    #[non_exhaustive]
    Offered {
        game: Uuid,
        seq: u32,
        seat: Seat,
        #[serde(deserialize_with = "lenient::read")]
        what: Offer,
    },
    /// A seat turned an offer down, or took its own back. Either way the offer is closed.
    #[non_exhaustive]
    Declined {
        game: Uuid,
        seq: u32,
        seat: Seat,
        #[serde(deserialize_with = "lenient::read")]
        what: Offer,
    },
    /// A seat claimed against the absent seat on turn, and others have yet to.
    #[non_exhaustive]
    Claimed { game: Uuid, seq: u32, seat: Seat },
    /// The clocks have stopped, `until` then at the latest. It withdraws all offers and claims.
    #[non_exhaustive]
    Paused { game: Uuid, seq: u32, until: Timestamp, clocks_ms: Vec<u64> },
    /// The pause is over. It withdraws all offers and claims.
    #[non_exhaustive]
    Resumed { game: Uuid, seq: u32, clocks_ms: Vec<u64> },
    /// The seats are asked to let `player` take over `seat`. It lapses like an offer.
    #[non_exhaustive]
    Proposed { game: Uuid, seq: u32, seat: Seat, player: Player },
    /// Someone has taken over `seat`.
    #[non_exhaustive]
    Replaced { game: Uuid, seq: u32, seat: Seat, state: Box<State> },
    /// The player of an `awaited` seat has come, and their clock can run.
    #[non_exhaustive]
    Arrived { game: Uuid, seat: Seat },
    /// Only for their own player: the conditional moves that hold from `ply`, when set and on following the game.
    #[non_exhaustive]
    Plan { game: Uuid, ply: u32, lines: Vec<Vec<String>> },
    /// The rematch has started as game `next`; `join` it to follow.
    #[non_exhaustive]
    Rematch { game: Uuid, seq: u32, next: Uuid },
    /// A chat line. `line` grows within a game, so a line sent again after a `state` can be recognised.
    #[non_exhaustive]
    Chat {
        game: Uuid,
        line: u32,
        player: Player,
        text: String,
        at: Timestamp,
        #[serde(deserialize_with = "lenient::read")]
        channel: Channel,
    },
    /// A moderator has deleted this `line` of the chat.
    #[non_exhaustive]
    ChatDeleted { game: Uuid, line: u32 },
    /// Which seats are `connected`, and how many `watchers` there are.
    #[non_exhaustive]
    Presence { game: Uuid, connected: Vec<Seat>, watchers: u32 },
    /// The clocks, after the time lost to an outage was given back.
    #[non_exhaustive]
    Clocks { game: Uuid, clocks_ms: Vec<u64> },
    /// Public games that are waiting or running, newest first.
    #[non_exhaustive]
    Lobby { games: Vec<Summary> },
    /// `games` entered the lobby or changed their seats or status, and the `removed` ones left it.
    #[non_exhaustive]
    LobbyChanged { games: Vec<Summary>, removed: Vec<Uuid> },
    /// Answers `inbox`: the `notices`, oldest first, and how many of all are `unread`.
    #[non_exhaustive]
    Inbox { notices: Vec<Notice>, unread: u32 },
    /// A new notice, after `inbox` or `seek`.
    #[non_exhaustive]
    Notice { notice: Notice },
    /// A message from a later version.
    #[serde(other)]
    Unknown,
}

impl Message {
    /// The game that the message is about.
    pub fn game(&self) -> Option<Uuid> {
        match self {
            Self::State { game, .. }
            | Self::Chat { game, .. }
            | Self::ChatDeleted { game, .. }
            | Self::Arrived { game, .. }
            | Self::Plan { game, .. }
            | Self::Presence { game, .. }
            | Self::Clocks { game, .. } => Some(*game),
            _ => self.event().map(|(game, _)| game),
        }
    }

    /// The event's number within its game, or `None` if the message is not an event.
    pub fn seq(&self) -> Option<u32> {
        self.event().map(|(_, seq)| seq)
    }

    fn event(&self) -> Option<(Uuid, u32)> {
        match self {
            Self::Joined { game, seq, .. }
            | Self::Left { game, seq, .. }
            | Self::Started { game, seq, .. }
            | Self::Moved { game, seq, .. }
            | Self::TookBack { game, seq, .. }
            | Self::Ended { game, seq, .. }
            | Self::Offered { game, seq, .. }
            | Self::Declined { game, seq, .. }
            | Self::Claimed { game, seq, .. }
            | Self::Paused { game, seq, .. }
            | Self::Resumed { game, seq, .. }
            | Self::Proposed { game, seq, .. }
            | Self::Replaced { game, seq, .. }
            | Self::Rematch { game, seq, .. } => Some((*game, *seq)),
            _ => None,
        }
    }
}

/// Who wrote a chat line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Channel {
    /// A seated player. Everyone reads it.
    Players,
    /// A watcher. Seated players read it only after the end.
    Watchers,
    /// A channel from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}
