//! What goes into a room, and what comes out.

use hexhall_protocol::{Clock, Message, Offer, Player, Rules, Seat, State, Uuid, Visibility};

use crate::context::GameName;
use crate::stored::{Entry, Event};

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
    Start,
    /// The player has begun to follow the game.
    Arrive,
    Move(Attempt<'a>),
    Plan {
        ply: Option<u32>,
        lines: &'a [Vec<String>],
    },
    Replace {
        seat: Seat,
        level: u8,
    },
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
    /// For the host: resigns for this seat.
    ResignFor(Seat),
    /// For the host: aborts a game, unless it is over.
    CallOff,
    /// For the host: tells followers to drop this line. The store blanks its text, in the same commit.
    DeleteChat(u32),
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

/// A game to open. It starts at once if every seat is filled, unless it waits for its creator.
#[derive(Debug, Clone)]
pub struct GameStart {
    /// What is played.
    pub terms: Terms,
    /// By seat. A seat that is `None`, or past the end, is free.
    pub players: Vec<Option<Player>>,
    /// By seat, whom it is kept for.
    pub reserved: Vec<Option<Player>>,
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
    pub moves: Vec<String>,
    pub event: Option<String>,
    /// Whether `start` is `creator`.
    pub creator_starts: bool,
}

impl Terms {
    /// Public and unrated, from the first position.
    pub fn new(rules: Rules, clock: Option<Clock>) -> Self {
        let visibility = Visibility::Public;
        Self {
            rules,
            clock,
            visibility,
            rated: false,
            shuffle: false,
            moves: Vec::new(),
            event: None,
            creator_starts: false,
        }
    }
}

impl GameStart {
    /// With no seat kept for anyone.
    pub fn new(terms: Terms, players: Vec<Option<Player>>, origin: Origin) -> Self {
        Self { terms, players, reserved: Vec::new(), origin }
    }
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
    /// Its players sought the same terms.
    Seeks,
    /// A tournament paired its players.
    Tournament {
        /// Which.
        id: Uuid,
        /// In which round.
        round: u32,
        /// The name by which the tournament refers to it.
        name: GameName,
    },
}

impl Origin {
    /// The game's `creator`.
    pub fn creator(&self) -> Option<Uuid> {
        match self {
            Self::Created(creator) => Some(*creator),
            Self::Rematch { creator, .. } => *creator,
            Self::Seeks | Self::Tournament { .. } => None,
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
    /// Then also the seats, as they were dealt, whose players are known to be away.
    pub(crate) away_at_start: Vec<Seat>,
    /// Whether seeks have started it.
    pub(crate) is_sought: bool,
    /// A game that must begin in the same commit.
    pub rematch: Option<Box<GameStart>>,
}

impl Change {
    /// Whether it opens a game.
    pub fn creates(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.event, Event::Created(_)))
    }

    /// Whether it starts the game.
    pub fn starts(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.event, Event::Started { .. }))
    }

    /// Whether it finishes or aborts the game.
    pub fn ends(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.event, Event::Ended { .. }))
    }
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
    /// The player on this seat.
    Seat(Seat),
}
