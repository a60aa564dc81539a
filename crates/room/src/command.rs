//! What goes into a room, and what comes out.

use hexhall_protocol::{Clock, Message, Offer, Player, Rules, Seat, State, Uuid, Visibility};

use crate::context::GameName;
use crate::stored::Entry;

/// Who gives a command.
#[derive(Debug, Clone, Copy)]
pub enum Actor<'a> {
    /// A guest or a registered player.
    Person(&'a Player),
    /// The built-in bot on this seat.
    Bot(Seat),
    /// The server itself, for its host or a moderator.
    Host,
}

/// What is asked of a room.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "these are the protocol's requests")]
pub enum Command<'a> {
    Join(Option<Seat>),
    Leave,
    Kick(Seat),
    AddBot {
        level: u8,
        seat: Option<Seat>,
    },
    Move(Attempt<'a>),
    Resign,
    Offer(Offer),
    Decline(Offer),
    Claim,
    Chat(&'a str),
    /// For the host: takes a player out of a game that is waiting, and with `resign` out of a running one too.
    Withdraw {
        player: &'a Player,
        resign: bool,
    },
}

/// A move as it was sent.
#[derive(Debug, Clone, Copy, Default)]
#[allow(missing_docs, reason = "these are the fields of `move`")]
pub struct Attempt<'a> {
    pub text: &'a str,
    pub ply: Option<u32>,
    pub seq: Option<u32>,
    pub confirm: bool,
    /// The socket's measured round trip.
    pub lag_ms: u64,
}

/// A game to open. It starts at once if every seat is filled.
#[derive(Debug, Clone)]
pub struct GameStart {
    /// What is played.
    pub terms: Terms,
    /// By seat. A seat that is `None`, or past the end, is free.
    pub players: Vec<Option<Player>>,
    /// Whose doing it is.
    pub origin: Origin,
}

/// What the creator of a game chooses.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the fields of `create`")]
pub struct Terms {
    pub rules: Rules,
    pub clock: Option<Clock>,
    pub visibility: Visibility,
    pub rated: bool,
    pub shuffle: bool,
}

/// How a game came to be.
#[derive(Debug, Clone)]
pub enum Origin {
    /// This player created it.
    Created(Uuid),
    /// The players of another game agreed on it.
    Rematch {
        /// That game's creator.
        creator: Option<Uuid>,
        /// The name by which that game refers to it.
        name: GameName,
    },
}

impl Origin {
    /// The game's `creator`.
    pub fn creator(&self) -> Option<Uuid> {
        match self {
            Self::Created(creator) => Some(*creator),
            Self::Rematch { creator, .. } => *creator,
        }
    }
}

/// What a room has decided.
#[derive(Debug, Default)]
pub struct Change {
    /// To commit as a whole. Empty if the command had been carried out already.
    pub entries: Vec<Entry>,
    /// To send once they are committed.
    pub messages: Vec<(Audience, Message)>,
    /// Whether lists show the game differently now.
    pub relisted: bool,
    /// If the change starts the game, the state just before that.
    pub before_start: Option<Box<State>>,
    /// A game that must begin in the same commit.
    pub rematch: Option<Box<GameStart>>,
}

/// Which followers get a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// All.
    Everyone,
    /// Those with a seat.
    Seated,
    /// Those without.
    Watchers,
}
