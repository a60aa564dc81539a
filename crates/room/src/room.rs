//! A room's state, and the questions that every command asks of it.

use std::collections::BTreeMap;

use hexhall_protocol::{
    Clock, ErrorCode, Offer, Player, Refusal, Replacement, Seat, Status, Summary, Timestamp, Uuid,
};
use hexhall_rules::{Game, Move, Reason};

use crate::chat_log::ChatLog;
use crate::command::{Actor, Change, Command};
use crate::context::{Context, MOST_SEATS};
use crate::plans::Plan;
use crate::refusals::{game_over, refuse};
use crate::stored::{Entry, Event, People, StoredNotes};

/// A game with its seats, clocks, offers and recent chat.
#[derive(Debug, Clone)]
pub struct Room {
    /// Its `plies` and `turn` are kept in step with `record` and `game`.
    pub(crate) summary: Summary,
    pub(crate) shuffle: bool,
    pub(crate) creator_starts: bool,
    /// Whether anyone was invited to it.
    pub(crate) is_arranged: bool,
    /// How many entries of the record its creator set.
    pub(crate) preset: usize,
    pub(crate) awaited: Vec<Seat>,
    pub(crate) is_paused: bool,
    pub(crate) replacement: Option<Box<Replacement>>,
    /// Each seat's conditional moves. It is empty until one has some.
    pub(crate) plans: Vec<Plan>,
    pub(crate) pauses: u8,
    pub(crate) proposals: u8,
    /// The first position, unless the rules give it.
    pub(crate) start: Option<Box<Game>>,
    pub(crate) game: Game,
    pub(crate) record: Vec<Played>,
    /// Each seat's time left at `since`; empty in an untimed game.
    pub(crate) clocks: Vec<u64>,
    /// When the game last moved on: its creation, start, last entry or takeback.
    pub(crate) since: Timestamp,
    pub(crate) offers: BTreeMap<Offer, Vec<Seat>>,
    /// Who opened an offer in about the last minute, and when.
    pub(crate) recent_offers: Vec<(Seat, Timestamp)>,
    pub(crate) claims: Vec<Seat>,
    pub(crate) kicked: Vec<Uuid>,
    pub(crate) next: Option<Uuid>,
    pub(crate) chat: ChatLog,
    pub(crate) notes: Option<Box<StoredNotes>>,
    /// The journal's length. It counts chat, arrivals and plans, which `seq` does not.
    pub(crate) n: u32,
    pub(crate) seq: u32,
    /// Who has given up a seat or been kicked from one, once for each time.
    pub(crate) leavers: Vec<Option<Uuid>>,
    /// How many offers each seat has opened.
    pub(crate) offers_opened: [u16; MOST_SEATS],
    pub(crate) last_offer_opened_at: Timestamp,
    pub(crate) takebacks: u32,
    pub(crate) last_takeback_seq: u32,
    /// The length of the record when a person was last in the game.
    pub(crate) last_ply_with_people: u32,
}

/// One entry of the record.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Played {
    pub mv: Move,
    pub seat: Seat,
    pub at: Option<Timestamp>,
    pub clock_ms: Option<u64>,
}

impl Room {
    /// Carries out a command. A refusal changes nothing. The caller sees to [`Room::expire`] first.
    pub fn execute(
        &mut self,
        actor: Actor<'_>,
        command: Command<'_>,
        cx: &Context<'_>,
    ) -> Result<Change, Refusal> {
        let mut change = Change::default();
        let out = &mut change;
        match (command, actor) {
            (Command::Move(attempt), _) => self.attempt(actor, attempt, cx, out),
            (Command::Resign, _) => self.resign(actor, cx, out),
            (Command::Offer(what), _) => self.offer(actor, what, cx, out),
            (Command::Decline(what), _) => self.decline(actor, what, cx, out),
            (Command::Claim, _) => self.claim(actor, cx, out),
            (Command::Withdraw { player, resign }, Actor::Host) => self.withdraw(player, resign, cx, out),
            (Command::Plan { ply, lines }, _) => self.plan(actor, ply, lines, cx, out),
            (Command::ResignFor(seat), Actor::Host) => self.resign_for(seat, cx, out),
            (Command::CallOff, Actor::Host) => self.call_off(cx, out),
            (Command::DeleteChat(line), Actor::Host) => self.delete_chat(line, cx, out),
            (
                Command::Withdraw { .. } | Command::ResignFor(_) | Command::CallOff | Command::DeleteChat(_),
                _,
            ) => refuse(ErrorCode::Forbidden, "only the host can do that"),
            (_, Actor::Bot(_) | Actor::Host) => refuse(ErrorCode::Forbidden, "only a person can do that"),
            (Command::Join(seat), Actor::Person(person)) => self.join(person, seat, cx, out),
            (Command::Leave, Actor::Person(person)) => self.leave(person, cx, out),
            (Command::Kick(seat), Actor::Person(person)) => self.kick(person, seat, cx, out),
            (Command::AddBot { level, seat }, Actor::Person(person)) => {
                self.add_bot(person, level, seat, cx, out)
            }
            (Command::Start, Actor::Person(person)) => self.start_by_creator(person, cx, out),
            (Command::Arrive, Actor::Person(person)) => self.arrive(person, cx, out),
            (Command::Replace { seat, level }, Actor::Person(person)) => {
                self.propose(person, seat, level, cx, out)
            }
            (Command::Chat(text), Actor::Person(person)) => self.say(person, text, cx, out),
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

    /// Whether it shows this person's name, on a seat or in its recent chat.
    pub fn mentions(&self, person: Uuid) -> bool {
        self.seat_of(Some(person)).or(self.seat_kept_for(Some(person))).is_some()
            || self.replacement.as_ref().is_some_and(|replacement| replacement.player.id == Some(person))
            || self.chat.recent().any(|line| line.player.id == Some(person))
    }

    /// Whether this seat has neither left nor been knocked out.
    pub fn is_in(&self, seat: Seat) -> bool {
        self.game.is_in(seat)
    }

    /// Whether two seats or more have made a move, without which a result says nothing about anyone.
    pub fn has_been_played(&self) -> bool {
        let mut movers = self.movers();
        movers.next().is_some_and(|first| movers.any(|seat| seat != first))
    }

    /// The seats that were timed out before their first move.
    pub fn no_shows(&self) -> Vec<Seat> {
        // The last seat to be timed out leaves no entry in the record.
        let result = self.summary.result.as_ref().filter(|result| result.reason == Reason::Timeout);
        let is_last = |seat| {
            self.game.is_in(seat)
                && result.and_then(|result| result.winner).is_some_and(|winner| winner != seat)
        };
        let is_timed_out =
            |seat| is_last(seat) || self.record.iter().any(|played| played.mv == Move::timeout(seat));
        self.seats().filter(|seat| is_timed_out(*seat) && !self.has_moved(*seat)).collect()
    }

    /// The seat of each move that a player has made.
    fn movers(&self) -> impl Iterator<Item = Seat> {
        self.record
            .iter()
            .skip(self.preset)
            .filter(|played| played.mv.leaver().is_none())
            .map(|played| played.seat)
    }

    pub(crate) fn has_moved(&self, seat: Seat) -> bool {
        self.movers().any(|mover| mover == seat)
    }

    pub(crate) fn seat_kept_for(&self, person: Option<Uuid>) -> Option<Seat> {
        self.seats().find(|seat| self.kept_for(*seat).is_some_and(|player| player.id == person))
    }

    pub(crate) fn kept_for(&self, seat: Seat) -> Option<&Player> {
        self.summary.reserved.get(seat.index())?.as_ref()
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self.summary.clock, Some(Clock::Live { .. }))
    }

    pub(crate) fn is_correspondence(&self) -> bool {
        matches!(self.summary.clock, Some(Clock::Correspondence { .. }))
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.game.seats()).map(Seat)
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<&Player> {
        self.summary.seats.get(seat.index())?.as_ref()
    }

    pub(crate) fn is_bot(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.bot.is_some())
    }

    /// The seated players who are neither bots nor names in a record.
    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Player)> {
        let seated = self.seats().filter_map(|seat| Some((seat, self.player(seat)?)));
        seated.filter(|(_, player)| player.id.is_some() && player.bot.is_none())
    }

    pub(crate) fn remaining(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| self.game.is_in(*seat))
    }

    pub(crate) fn has_people_left(&self) -> bool {
        self.people().any(|(seat, _)| self.game.is_in(seat))
    }

    pub(crate) fn seated(&self, actor: Actor<'_>) -> Result<Seat, Refusal> {
        let seat = match actor {
            Actor::Person(person) => self.seat_of(person.id),
            Actor::Bot(seat) => self.is_bot(seat).then_some(seat),
            Actor::Host => None,
        };
        seat.ok_or_else(|| Refusal::new(ErrorCode::NotSeated, "you have no seat in this game"))
    }

    /// The actor's seat, if it is still in a running game.
    pub(crate) fn playing(&self, actor: Actor<'_>) -> Result<Seat, Refusal> {
        let seat = self.seated(actor)?;
        match self.summary.status {
            Status::Waiting => refuse(ErrorCode::NotStarted, "the game is still waiting for players"),
            Status::Playing if self.game.is_in(seat) => Ok(seat),
            Status::Playing => refuse(ErrorCode::NotSeated, "you are out of this game"),
            _ => game_over(),
        }
    }

    pub(crate) fn emit(&mut self, event: Event, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(event, None, &People::default(), cx, out);
    }

    pub(crate) fn emit_about(
        &mut self,
        event: Event,
        author: Option<Uuid>,
        people: &People,
        cx: &Context<'_>,
        out: &mut Change,
    ) {
        let entry = Entry { n: self.n + 1, at: cx.now, author, event };
        // A command emits only what it has checked. Should that ever be wrong, the journal must not hold it.
        match self.apply(&entry, people) {
            Ok(()) => {
                self.announce(&entry, people, cx, out);
                out.entries.reserve_exact(1);
                out.entries.push(entry);
            }
            Err(damage) => {
                debug_assert!(false, "{damage}");
                tracing::error!(game = %self.summary.id, %damage, "a room could not apply its own event");
            }
        }
    }
}
