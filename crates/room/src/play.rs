//! Moves, departures, and the end of a game.

use hexhall_protocol::{Abort, AbortReason, ErrorCode, Outcome, Refusal, Seat};
use hexhall_rules::{Army, Move, Reason};

use crate::command::{Actor, Attempt, Change};
use crate::context::Context;
use crate::refusals::{bad_request, refuse};
use crate::room::Room;
use crate::stored::Event;

/// Bots that are left alone play this many quick moves, and then agree a draw, in a game that has draws.
const PLIES_WITHOUT_PEOPLE: u32 = 200;

impl Room {
    pub(crate) fn attempt(
        &mut self,
        actor: Actor<'_>,
        attempt: Attempt<'_>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.seated(actor)?;
        let parsed = self.game.parse(attempt.text);
        if let Some(ply) = attempt.ply.filter(|ply| *ply != self.summary.plies) {
            let earlier = self.record.get(ply as usize);
            if earlier.is_some_and(|played| played.seat == seat && Ok(played.mv) == parsed) {
                return Ok(());
            }
            let why =
                format!("that move was chosen at ply {ply}, and the game is at ply {}", self.summary.plies);
            return refuse(ErrorCode::Stale, why);
        }
        self.playing(actor)?;
        if attempt.seq.is_some_and(|seq| seq < self.last_takeback_seq) {
            return refuse(ErrorCode::Stale, "that move was chosen before a takeback");
        }
        if self.is_paused {
            return bad_request("the game is paused");
        }
        if self.summary.turn != Some(seat) {
            return refuse(ErrorCode::NotYourTurn, "it is not your turn");
        }
        let illegal =
            |error: hexhall_rules::MoveError| Refusal::new(ErrorCode::IllegalMove, error.to_string());
        let mv = parsed.map_err(illegal)?;
        if mv.leaver().is_some() {
            return refuse(ErrorCode::IllegalMove, "that is not a move; to give up, send `resign`");
        }
        let loses = self.game.check(mv).map_err(illegal)?;
        if !loses.is_empty() && !attempt.confirm {
            return Err(confirm_required(loses));
        }
        if let Actor::Person(person) = actor {
            self.arrive(person, cx, out)?;
        }
        self.record_entry(mv, self.clocks_after_move(seat, attempt.lag_ms, cx), cx, out);
        while let Some((seat, answer)) = self.planned_move() {
            self.record_entry(answer, self.clocks_after_move(seat, 0, cx), cx, out);
        }
        Ok(())
    }

    pub(crate) fn resign(
        &mut self,
        actor: Actor<'_>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.resign_for(self.playing(actor)?, cx, out)
    }

    pub(crate) fn resign_for(
        &mut self,
        seat: Seat,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        if self.summary.turn.is_none() || !self.game.is_in(seat) {
            return refuse(ErrorCode::NotSeated, format!("seat {seat} is not playing"));
        }
        if self.summary.rated
            && self.summary.tournament.is_none()
            && self.remaining().count() == 2
            && !self.has_been_played()
        {
            self.abort(AbortReason::Cancelled, Some(seat), cx, out);
        } else {
            self.depart(Move::resign(seat), cx, out);
        }
        Ok(())
    }

    pub(crate) fn claim(
        &mut self,
        actor: Actor<'_>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.playing(actor)?;
        let absent = self.summary.turn.unwrap_or(seat);
        let is_live = self.is_live();
        if self.is_paused {
            return bad_request("the game is paused");
        }
        if absent == seat {
            return bad_request("it is your own turn");
        }
        if !is_live && self.summary.clock.is_some() {
            return bad_request("in a correspondence game only the clock times a player out");
        }
        if !is_live && self.game.seats() < 3 {
            return bad_request("in an untimed game a claim needs three or more seats");
        }
        // Nobody need be here while it is another's turn.
        let Some(gone_ms) = cx.absent_ms(absent, self.since).filter(|_| !self.is_bot(absent)) else {
            return bad_request("the player on turn is here");
        };
        if gone_ms < cx.limits.claim_after_ms {
            let wait = (cx.limits.claim_after_ms - gone_ms).div_ceil(1000);
            return bad_request(format!("the player on turn has only just gone; you can claim in {wait} s"));
        }
        let has_vanished =
            |other| cx.absent_ms(other, self.since).is_some_and(|ms| ms >= cx.limits.claim_after_ms);
        let agrees = |other| other == seat || has_vanished(other) || self.claims.contains(&other);
        if is_live || self.people().all(|(other, _)| agrees(other) || !self.game.is_in(other)) {
            self.time_out(absent, cx, out);
        } else if !self.claims.contains(&seat) {
            self.emit(Event::Claimed { seat }, cx, out);
        }
        Ok(())
    }

    /// The last but one to leave only ends the game; anyone before that leaves an entry in the record.
    pub(crate) fn depart(&mut self, departure: Move, cx: &Context<'_>, out: &mut Change) {
        if self.remaining().count() > 2 {
            return self.record_entry(departure, self.clocks_now(cx), cx, out);
        }
        let mut after = self.game.clone();
        let result = after.play(departure).ok().and_then(|()| after.outcome());
        self.finish(result, cx, out);
    }

    fn record_entry(&mut self, mv: Move, clocks: Vec<u64>, cx: &Context<'_>, out: &mut Change) {
        let ply = self.summary.plies + 1;
        let cut = if ply >= cx.limits.moves {
            Some(Reason::MoveLimit)
        } else {
            let is_unattended = ply - self.last_ply_with_people > PLIES_WITHOUT_PEOPLE;
            Some(Reason::Agreement).filter(|reason| is_unattended && self.game.draw(*reason).is_some())
        };
        self.emit(Event::Moved { text: mv.to_string(), clocks, last: cut.is_some() }, cx, out);
        if self.summary.turn.is_none() {
            self.finish(self.game.outcome().or_else(|| self.game.draw(cut?)), cx, out);
        }
    }

    /// Ends the game. Only a game that is cut off, and cannot be drawn, has no result.
    pub(crate) fn finish(&mut self, result: Option<Outcome>, cx: &Context<'_>, out: &mut Change) {
        let aborted = result.is_none().then(|| Abort::new(AbortReason::MoveLimit, None));
        self.emit(Event::Ended { result, aborted, clocks: self.clocks_now(cx) }, cx, out);
    }

    pub(crate) fn call_off(&mut self, cx: &Context<'_>, out: &mut Change) -> Result<(), Refusal> {
        if !self.summary.status.is_over() {
            self.abort(AbortReason::Moderator, None, cx, out);
        }
        Ok(())
    }

    /// Calls the game off. `seat` is whose doing that is.
    pub(crate) fn abort(
        &mut self,
        reason: AbortReason,
        seat: Option<Seat>,
        cx: &Context<'_>,
        out: &mut Change,
    ) {
        let aborted = Some(Abort::new(reason, seat));
        self.emit(Event::Ended { result: None, aborted, clocks: self.clocks_now(cx) }, cx, out);
    }
}

fn confirm_required(loses: Vec<Army>) -> Refusal {
    let colours: Vec<&str> = loses.iter().map(|army| army.colour()).collect();
    let noun = if loses.len() == 1 { "army" } else { "armies" };
    let why = format!("that move loses your {} {noun}; confirm it to play it anyway", colours.join(" and "));
    let mut refusal = Refusal::new(ErrorCode::ConfirmRequired, why);
    refusal.loses = loses;
    refusal
}
