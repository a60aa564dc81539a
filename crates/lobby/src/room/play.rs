//! Moves, by people and by bots, and departures.

use std::time::Duration;

use hexhall_protocol::{Clock, ErrorCode, Outcome, Player, Refusal, Seat, Timestamp};
use hexhall_rules::{Army, Game, Move, Reason};

use super::event::Event;
use super::{Change, Context, MOST_SEATS, Room};
use crate::refuse;

/// Bots that are left alone play this many quick moves, and then agree a draw.
const PLIES_WITHOUT_PEOPLE: u32 = 200;
const QUICK_THOUGHT: Duration = Duration::from_millis(10);
/// How long after its time is up a bot's move is left to the node that began to look for it.
const BOT_GRACE_MS: u64 = 1_000;

/// A move as a person sent it.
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

/// A position in which a bot must move.
#[derive(Debug, Clone)]
pub struct BotTurn {
    /// The position.
    pub game: Game,
    /// The bot's level.
    pub level: u8,
    /// How long it may think.
    pub time: Duration,
    /// Tells this turn from any other, even across a takeback.
    pub mark: (u32, u32),
}

impl Room {
    pub(super) fn attempt(
        &mut self,
        actor: &Player,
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
        self.record_entry(mv, self.clocks_after_move(seat, attempt.lag_ms, cx), cx, out);
        Ok(())
    }

    pub(super) fn resign(
        &mut self,
        actor: &Player,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.playing(actor)?;
        self.depart(Move::resign(seat), cx, out);
        Ok(())
    }

    pub(super) fn claim(
        &mut self,
        actor: &Player,
        gone_since: &[Option<Timestamp>; MOST_SEATS],
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.playing(actor)?;
        let bad = |why: &str| refuse(ErrorCode::BadRequest, why);
        let absent = self.summary.turn.unwrap_or(seat);
        let is_live = matches!(self.summary.clock, Some(Clock::Live { .. }));
        if absent == seat {
            return bad("it is your own turn");
        }
        if !is_live && self.summary.clock.is_some() {
            return bad("in a correspondence game only the clock times a player out");
        }
        if !is_live && self.remaining().count() < 3 {
            return bad("in an untimed game a claim needs three or more seats still in");
        }
        let gone = gone_since.get(absent.index()).copied().flatten().filter(|_| self.bot_on_turn().is_none());
        let Some(gone_ms) = gone.map(|since| cx.elapsed(since)) else {
            return bad("the player on turn is here");
        };
        if gone_ms < cx.limits.claim_after_ms {
            let wait = (cx.limits.claim_after_ms - gone_ms).div_ceil(1000);
            return bad(&format!("the player on turn has only just gone; you can claim in {wait} s"));
        }
        let agrees = |other: Seat| other == seat || other == absent || self.claims.contains(&other);
        if is_live || self.people().all(|(other, _)| agrees(other) || !self.game.is_in(other)) {
            self.time_out(absent, cx, out);
        } else if !self.claims.contains(&seat) {
            self.emit(Event::Claimed { seat }, cx, out);
        }
        Ok(())
    }

    /// What a bot has to think about, if one is on turn.
    pub fn bot_turn(&self, cx: &Context<'_>) -> Option<BotTurn> {
        let level = self.bot_on_turn()?;
        Some(BotTurn {
            game: self.game.clone(),
            level,
            time: self.bot_time(level, &self.clocks_now(cx)),
            mark: self.mark(),
        })
    }

    /// Plays a bot's move, unless the turn it was chosen for has passed.
    pub fn bot_move(&mut self, mv: Move, mark: (u32, u32), cx: &Context<'_>) -> Change {
        let mut change = Change::default();
        if let Some(seat) = self.summary.turn.filter(|_| mark == self.mark()) {
            match self.game.check(mv) {
                Ok(_) => self.record_entry(mv, self.clocks_after_move(seat, 0, cx), cx, &mut change),
                Err(_) => self.depart(Move::resign(seat), cx, &mut change),
            }
        }
        change
    }

    /// When any node may move for the bot on turn, as the one that began to think may have died.
    pub fn bot_overdue_at(&self, cx: &Context<'_>) -> Option<Timestamp> {
        let thinking = self.bot_time(self.bot_on_turn()?, &self.clocks).as_millis();
        Some(cx.after(self.since, u64::try_from(thinking).unwrap_or(0) + BOT_GRACE_MS))
    }

    /// The level of the bot on turn, if one is.
    pub fn bot_on_turn(&self) -> Option<u8> {
        self.player(self.summary.turn?)?.bot
    }

    fn bot_time(&self, level: u8, clocks: &[u64]) -> Duration {
        let usual = if self.has_people_left() { hexhall_bots::think_time(level) } else { QUICK_THOUGHT };
        let increment_ms = match self.summary.clock {
            Some(Clock::Live { increment, .. }) => u64::from(increment) * 1000,
            Some(clock) => super::time::full_ms(clock),
            None => return usual,
        };
        let left = self.summary.turn.and_then(|turn| clocks.get(turn.index())).copied().unwrap_or(0);
        usual.min(Duration::from_millis((left / 40 + increment_ms / 2).min(left / 3)))
    }

    fn mark(&self) -> (u32, u32) {
        (self.summary.plies, self.takebacks)
    }

    /// The last but one to leave only ends the game; anyone before that leaves an entry in the record.
    pub(super) fn depart(&mut self, departure: Move, cx: &Context<'_>, out: &mut Change) {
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
            (ply - self.last_ply_with_people > PLIES_WITHOUT_PEOPLE).then_some(Reason::Agreement)
        };
        self.emit(Event::Moved { text: mv.to_string(), clocks, last: cut.is_some() }, cx, out);
        if self.summary.turn.is_none() {
            self.finish(self.game.outcome().or_else(|| self.game.draw(cut?)), cx, out);
        }
    }

    /// Ends the game, or without a result aborts it.
    pub(super) fn finish(&mut self, result: Option<Outcome>, cx: &Context<'_>, out: &mut Change) {
        self.emit(Event::Ended { result, clocks: self.clocks_now(cx) }, cx, out);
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
