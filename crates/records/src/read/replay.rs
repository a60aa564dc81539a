use hexhall_protocol::Timestamp;
use hexhall_rules::{Game, Move, Outcome, Reason, Rules, Seat};

use super::{Fault, MAX_MOVES};
use crate::{Notes, Record, RecordMove};

/// A record being checked against the rules. Every dialect's games come through here.
pub(super) struct Replay {
    game: Game,
    moves: Vec<RecordMove>,
}

impl Replay {
    pub fn new(rules: &Rules) -> Result<Self, Fault> {
        let game = Game::new(rules).map_err(|error| Fault::new(error.to_string()))?;
        Ok(Self { game, moves: Vec::new() })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn play(&mut self, text: &str, at: Option<Timestamp>, clock_ms: Option<u64>) -> Result<(), Fault> {
        let ply = self.moves.len();
        if ply >= MAX_MOVES {
            return Err(too_long());
        }
        if clock_ms.is_some_and(|left| left / 1000 > u32::MAX.into()) {
            return Err(Fault::at(ply, "the clock shows over a century"));
        }
        let mv = self.game.parse(text).map_err(|error| Fault::at(ply, error.to_string()))?;
        let only_a_result = mv.leaver().is_some() && self.seats_in().count() == 2;
        self.game.play(mv).map_err(|error| Fault::at(ply, error.to_string()))?;
        if !only_a_result {
            self.moves.push(RecordMove { mv, at, clock_ms });
        }
        Ok(())
    }

    /// The record, still without names, date, clock or notes. The result that it `states` must fit its moves.
    pub fn finish(self, states: Option<(Reason, Vec<u8>)>) -> Result<Record, Fault> {
        let result = match (self.game.outcome(), states) {
            (outcome, None) => outcome,
            (outcome, Some((reason, ranks))) => {
                let misfit = |how: &str| Fault::new(format!("the result does not fit the moves: {how}"));
                let outcome = outcome
                    .or_else(|| self.ended_off_the_board(reason, &ranks))
                    .ok_or_else(|| misfit(&format!("they do not end in {reason} with those ranks")))?;
                if outcome.ranks != ranks || (outcome.reason != reason && reason != Reason::Unknown) {
                    let Outcome { reason, ranks, .. } = outcome;
                    return Err(misfit(&format!("they end in {reason} with the ranks {ranks:?}")));
                }
                Some(outcome)
            }
        };
        let names = vec![None; self.game.seats().into()];
        Ok(Record {
            rules: self.game.rules(),
            names,
            date: None,
            clock: None,
            moves: self.moves,
            result,
            notes: Notes::default(),
        })
    }

    fn ended_off_the_board(&self, reason: Reason, ranks: &[u8]) -> Option<Outcome> {
        let loser = self.seats_in().find(|seat| ranks.get(seat.index()) != Some(&1));
        match (reason, loser) {
            (Reason::Agreement | Reason::MoveLimit | Reason::Unknown, None) => self.game.draw(reason),
            (Reason::Resignation | Reason::Timeout | Reason::Forfeit | Reason::Unknown, Some(loser))
                if self.seats_in().count() == 2 =>
            {
                let mut game = self.game.clone();
                game.play(Move::resign(loser)).ok()?;
                game.outcome()
                    .map(|outcome| Outcome::new(reason, outcome.winner, outcome.ranks, outcome.path))
            }
            _ => None,
        }
    }

    fn seats_in(&self) -> impl Iterator<Item = Seat> {
        (0..self.game.seats()).map(Seat).filter(|seat| self.game.is_in(*seat))
    }
}

pub(super) fn too_long() -> Fault {
    Fault::new(format!("the game has more than {MAX_MOVES} moves"))
}
