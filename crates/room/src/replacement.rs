//! Letting a bot or a watcher take over the armies of a player who has left.

use hexhall_protocol::{ErrorCode, Kind, Offer, Player, Refusal, Seat, Status};

use crate::command::{Actor, Change};
use crate::context::Context;
use crate::refusals::{bad_request, game_over, no_such_seat, refuse};
use crate::room::Room;
use crate::start::check_may_play;
use crate::stored::{Event, Occupant, People};
use crate::time::full_ms;

/// Watchers may use up half, so that they cannot stop the players from seating a bot.
const MOST_PROPOSALS: u8 = 100;
/// Whoever takes over gets at least this long, unless the game began with less.
const LEAST_TIME_MS: u64 = 60_000;

impl Room {
    pub(crate) fn propose(
        &mut self,
        person: &Player,
        seat: Seat,
        level: u8,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        match self.summary.status {
            Status::Playing => {}
            Status::Waiting => return refuse(ErrorCode::NotStarted, "the game is still waiting for players"),
            _ => return game_over(),
        }
        if self.summary.rules.kind() != Kind::Chexs || self.summary.rated || self.summary.tournament.is_some()
        {
            return bad_request("a seat can be taken over only in unrated Chexs, outside a tournament");
        }
        if seat.0 >= self.game.seats() {
            return no_such_seat(self.game.seats());
        }
        if self.departure_of(seat).is_none() && !self.has_vanished(seat, cx) {
            return bad_request(format!(
                "seat {seat} is not the last to have left, and its player has not been away for long"
            ));
        }
        let voter = self.playing(Actor::Person(person)).ok();
        let player = match (voter, self.seat_of(person.id)) {
            (Some(_), _) => People::bot(level),
            (None, Some(own)) if own != seat => return bad_request("nobody can have two seats"),
            (None, _) => person.clone(),
        };
        check_may_play(&player, &self.summary.rules, false)?;
        if self.replacement.is_some() {
            return bad_request("someone has been proposed already; the players must answer that first");
        }
        if person.id.is_some_and(|id| self.kicked.contains(&id)) {
            return refuse(ErrorCode::Forbidden, "the game's creator has removed you from it; you can watch");
        }
        if self.proposals >= MOST_PROPOSALS / if voter.is_some() { 1 } else { 2 } {
            return refuse(ErrorCode::RateLimited, "this game has had too many such proposals");
        }
        self.emit_about(
            Event::Proposed { seat, who: Occupant::of(&player) },
            None,
            &People::of([&player]),
            cx,
            out,
        );
        voter.into_iter().for_each(|voter| self.agree_to_replacement(voter, cx, out));
        Ok(())
    }

    /// Once all who are still in and here agree, it undoes the departure, with the moves since, and changes the seat.
    pub(crate) fn agree_to_replacement(&mut self, voter: Seat, cx: &Context<'_>, out: &mut Change) {
        self.emit(Event::Offered { seat: voter, what: Offer::Replace }, cx, out);
        let Some(replacement) = self.replacement.clone() else { return };
        let (seat, player) = (replacement.seat, &replacement.player);
        // A player who has come back meanwhile has a say about their own seat.
        let agrees = |other| {
            !self.game.is_in(other) || self.has_vanished(other, cx) || self.has_offered(other, Offer::Replace)
        };
        if !self.people().all(|(other, _)| agrees(other)) {
            return;
        }
        if let Some(plies) = self.departure_of(seat) {
            self.emit(Event::TookBack { plies: plies as u32, clocks: self.clocks_after(plies) }, cx, out);
        }
        let mut clocks = self.clocks_now(cx);
        if let Some((left, clock)) = clocks.get_mut(seat.index()).zip(self.summary.clock) {
            *left = LEAST_TIME_MS.min(full_ms(clock)).max(*left);
        }
        self.emit_about(
            Event::Replaced { seat, who: Occupant::of(player), clocks },
            None,
            &People::of([player]),
            cx,
            out,
        );
    }

    /// The ply at which this seat left, if no other has since.
    fn departure_of(&self, seat: Seat) -> Option<usize> {
        self.record
            .iter()
            .rposition(|played| played.mv.leaver().is_some())
            .filter(|ply| self.record[*ply].seat == seat)
    }

    fn has_vanished(&self, seat: Seat, cx: &Context<'_>) -> bool {
        let gone_ms = cx.absent_ms(seat, self.summary.started_at.unwrap_or_default());
        self.game.is_in(seat)
            && !self.is_bot(seat)
            && gone_ms.is_some_and(|ms| ms >= cx.limits.claim_after_ms)
    }
}
