//! One game as a state machine: a command and the time go in, and events come out.
//!
//! Every change goes through [`Room::apply`], live and in a replay alike, so the journal rebuilds a
//! room exactly. A room that has decided something is ahead of the database until its [`Change`] is
//! committed; if that fails, the room must be dropped and replayed.

mod apply;
mod chat;
mod create;
mod event;
mod offers;
mod play;
mod seating;
mod time;
mod view;

use std::collections::BTreeMap;

use hexhall_protocol::{
    ErrorCode, Message, Offer, Player, Refusal, Seat, State, Status, Summary, Timestamp, Uuid,
};
use hexhall_rules::{Game, Move};
use hexhall_store::{Append, Entry};

pub use create::Terms;
pub use event::{People, Stored};
pub use play::{Attempt, BotTurn};
pub use time::Context;
pub use view::{costly, legal};

use crate::refuse;
use chat::Chat;
use event::Event;

/// The most seats in any game.
pub const MOST_SEATS: usize = 6;
/// Past this many events that are not moves, no more offers are made or seats taken.
const MOST_SIDE_EVENTS: u32 = 2_000;

/// A game with its seats, clocks, offers and recent chat.
#[derive(Debug, Clone)]
pub struct Room {
    /// Its `plies` and `turn` are kept in step with `record` and `game`.
    summary: Summary,
    shuffle: bool,
    /// The first position, unless the rules give it.
    start: Option<Box<Game>>,
    game: Game,
    record: Vec<Played>,
    /// Each seat's time left at `since`; empty in an untimed game.
    clocks: Vec<u64>,
    /// When the game last moved on: its creation, start, last entry or takeback.
    since: Timestamp,
    offers: BTreeMap<Offer, Vec<Seat>>,
    /// Who opened an offer in about the last minute, and when.
    recent_offers: Vec<(Seat, Timestamp)>,
    claims: Vec<Seat>,
    next: Option<Uuid>,
    chat: Chat,
    /// The journal's length. It counts chat, which `seq` does not.
    n: u32,
    seq: u32,
    side_events: u32,
    takebacks: u32,
    last_takeback_seq: u32,
    /// The length of the record when a person was last in the game.
    last_ply_with_people: u32,
}

/// One entry of the record.
#[derive(Debug, Clone, Copy)]
struct Played {
    mv: Move,
    seat: Seat,
    at: Option<Timestamp>,
    clock_ms: Option<u64>,
}

/// What a person asks of a room.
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
    /// With the time at which each absent seat went.
    Claim(&'a [Option<Timestamp>; MOST_SEATS]),
    Chat(&'a str),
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
    /// A game that begins in the same commit.
    pub rematch: Option<Box<Append>>,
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

impl Room {
    /// Carries out a command. A refusal changes nothing. The caller sees to [`Room::expire`] first.
    pub fn handle(
        &mut self,
        actor: &Player,
        command: Command<'_>,
        cx: &Context<'_>,
    ) -> Result<Change, Refusal> {
        let mut change = Change::default();
        let out = &mut change;
        match command {
            Command::Join(seat) => self.join(actor, seat, cx, out),
            Command::Leave => self.leave(actor, cx, out),
            Command::Kick(seat) => self.kick(actor, seat, cx, out),
            Command::AddBot { level, seat } => self.add_bot(actor, level, seat, cx, out),
            Command::Move(attempt) => self.attempt(actor, attempt, cx, out),
            Command::Resign => self.resign(actor, cx, out),
            Command::Offer(what) => self.offer(actor, what, cx, out),
            Command::Decline(what) => self.decline(actor, what, cx, out),
            Command::Claim(gone_since) => self.claim(actor, gone_since, cx, out),
            Command::Chat(text) => self.say(actor, text, cx, out),
        }?;
        Ok(change)
    }

    /// The game as lists show it.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// How many entries its journal has.
    pub fn journal_length(&self) -> u32 {
        self.n
    }

    /// The seat of the person with this id.
    pub fn seat_of(&self, person: Option<Uuid>) -> Option<Seat> {
        self.people().find(|(_, player)| player.id == person).map(|(seat, _)| seat)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.game.seats()).map(Seat)
    }

    fn player(&self, seat: Seat) -> Option<&Player> {
        self.summary.seats.get(seat.index())?.as_ref()
    }

    /// The seated players who are neither bots nor names in a record.
    fn people(&self) -> impl Iterator<Item = (Seat, &Player)> {
        let seated = self.seats().filter_map(|seat| Some((seat, self.player(seat)?)));
        seated.filter(|(_, player)| player.id.is_some() && player.bot.is_none())
    }

    fn remaining(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| self.game.is_in(*seat))
    }

    fn seated(&self, actor: &Player) -> Result<Seat, Refusal> {
        self.seat_of(actor.id)
            .ok_or_else(|| Refusal::new(ErrorCode::NotSeated, "you have no seat in this game"))
    }

    /// The actor's seat, if it is still in a running game.
    fn playing(&self, actor: &Player) -> Result<Seat, Refusal> {
        let seat = self.seated(actor)?;
        match self.summary.status {
            Status::Waiting => refuse(ErrorCode::NotStarted, "the game is still waiting for players"),
            Status::Playing if self.game.is_in(seat) => Ok(seat),
            Status::Playing => refuse(ErrorCode::NotSeated, "you are out of this game"),
            _ => Err(game_over()),
        }
    }

    fn check_side_events(&self) -> Result<(), Refusal> {
        if self.side_events >= MOST_SIDE_EVENTS {
            return refuse(ErrorCode::RateLimited, "this game has had too many offers and changes of seat");
        }
        Ok(())
    }

    fn emit(&mut self, event: Event, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(event, None, &People::new(), cx, out);
    }

    fn emit_about(
        &mut self,
        event: Event,
        author: Option<Uuid>,
        people: &People,
        cx: &Context<'_>,
        out: &mut Change,
    ) {
        let stored = Stored { n: self.n + 1, at: cx.now, author, event };
        // A command emits only what it has checked. Should that ever be wrong, the journal must not hold it.
        match self.apply(&stored, people) {
            Ok(()) => {
                out.entries.reserve_exact(1);
                out.entries.push(stored.entry());
                self.announce(&stored, people, cx, out);
            }
            Err(error) => {
                debug_assert!(false, "{error}");
                tracing::error!(game = %self.summary.id, %error, "a room could not apply its own event");
            }
        }
    }
}

fn game_over() -> Refusal {
    Refusal::new(ErrorCode::GameOver, "the game is over")
}

fn people_of<'a>(players: impl IntoIterator<Item = &'a Player>) -> People {
    players.into_iter().filter_map(|player| Some((player.id?, player.clone()))).collect()
}
