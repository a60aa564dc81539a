//! Conditional moves. They are in the journal, but only their own seat ever hears of them.

use std::collections::HashMap;

use hexhall_protocol::{ErrorCode, Message, Refusal, Seat, Uuid};
use hexhall_rules::Move;

use crate::command::{Actor, Change};
use crate::context::Context;
use crate::refusals::{bad_request, refuse};
use crate::room::Room;
use crate::stored::{Damage, Event};

/// In all the lines of one plan.
const MOST_MOVES: usize = 1_000;
/// In all the plans that a seat sets in a game, each counting one more, as they stay in its journal.
const MOST_MOVES_EVER: usize = 20_000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    /// What is still to come of each line.
    pub lines: Vec<Vec<String>>,
    moves_ever: usize,
}

fn length(lines: &[Vec<String>]) -> usize {
    lines.iter().map(Vec::len).sum()
}

impl Room {
    /// This person's conditional moves, if they have any.
    pub fn own_plan(&self, person: Option<Uuid>) -> Option<Message> {
        let plan = self.plans.get(self.seat_of(person)?.index()).filter(|plan| !plan.lines.is_empty())?;
        Some(Message::new_plan(self.summary.id, self.summary.plies, plan.lines.clone()))
    }

    pub(crate) fn plan(
        &mut self,
        actor: Actor<'_>,
        ply: Option<u32>,
        lines: &[Vec<String>],
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.playing(actor)?;
        if !self.is_correspondence() || self.remaining().count() != 2 {
            return bad_request("conditional moves are for correspondence games with two seats in");
        }
        if let Some(ply) = ply.filter(|ply| *ply != self.summary.plies) {
            return refuse(
                ErrorCode::Stale,
                format!("that plan is for ply {ply}, and the game is at ply {}", self.summary.plies),
            );
        }
        if self.summary.turn == Some(seat) && !lines.is_empty() {
            return bad_request("it is your turn; move first");
        }
        if length(lines).max(lines.len()) > MOST_MOVES {
            return refuse(ErrorCode::TooLarge, format!("a plan has at most {MOST_MOVES} moves in all"));
        }
        let old = self.plans.get(seat.index()).cloned().unwrap_or_default();
        // A plan can always be withdrawn.
        if old.moves_ever > MOST_MOVES_EVER && !lines.is_empty() {
            return refuse(
                ErrorCode::RateLimited,
                format!("a seat plans at most {MOST_MOVES_EVER} moves in a game"),
            );
        }
        let lines = lines.iter().map(|line| self.check_line(seat, line)).collect::<Result<Vec<_>, _>>()?;
        let mut answers = HashMap::new();
        for (line, ply) in
            lines.iter().flat_map(|line| (1..line.len()).step_by(2).map(move |ply| (line, ply)))
        {
            if let Some(other) = answers.insert(&line[..ply], &line[ply]).filter(|other| **other != line[ply])
            {
                return bad_request(format!(
                    "`lines`: after {} you answer both {other} and {}",
                    line[..ply].join(" "),
                    line[ply]
                ));
            }
        }
        if lines != old.lines {
            self.emit(Event::Planned { seat, lines }, cx, out);
        }
        Ok(())
    }

    /// The line as a record spells it.
    fn check_line(&self, seat: Seat, line: &[String]) -> Result<Vec<String>, Refusal> {
        if line.is_empty() || line.len() % 2 == 1 {
            return bad_request("`lines`: each has pairs of moves, the rival's and then yours");
        }
        let (mut game, mut spelled) = (self.game.clone(), Vec::<String>::new());
        for (place, text) in line.iter().enumerate() {
            let is_own = place % 2 == 1;
            let illegal = |why: &dyn std::fmt::Display| {
                Refusal::new(ErrorCode::IllegalMove, format!("`lines`: move {} of a line: {why}", place + 1))
            };
            let mv = game.parse(text).map_err(|error| illegal(&error))?;
            let loses = game.check(mv).map_err(|error| illegal(&error))?;
            if mv.leaver().is_some() || (game.turn() == Some(seat)) != is_own {
                return Err(illegal(&"it is not a move of that seat"));
            }
            if is_own && !loses.is_empty() {
                return Err(illegal(&"it loses an army, so you must play it yourself"));
            }
            game.play(mv).map_err(|error| illegal(&error))?;
            spelled.push(mv.to_string());
        }
        Ok(spelled)
    }

    pub(crate) fn set_plan(&mut self, seat: Seat, lines: &[Vec<String>]) -> Result<(), Damage> {
        self.plans.resize_with(self.summary.seats.len(), Plan::default);
        let plan =
            self.plans.get_mut(seat.index()).ok_or_else(|| Damage::new(format!("it has no seat {seat}")))?;
        *plan = Plan { lines: lines.to_vec(), moves_ever: plan.moves_ever + length(lines) + 1 };
        Ok(())
    }

    /// Keeps what is left of the lines that foresaw the last entry of the record.
    pub(crate) fn follow_plans(&mut self) {
        let Some(played) = self.record.last().filter(|_| !self.plans.is_empty()) else { return };
        let text = played.mv.to_string();
        for plan in &mut self.plans {
            plan.lines.retain_mut(|line| line.len() > 1 && line.remove(0) == text);
        }
    }

    /// The answer that the seat on turn has ready.
    pub(crate) fn planned_move(&self) -> Option<(Seat, Move)> {
        let seat = self.summary.turn?;
        let mv = self.game.parse(self.plans.get(seat.index())?.lines.first()?.first()?).ok()?;
        self.game.check(mv).is_ok().then_some((seat, mv))
    }
}
