//! Which moves to try first.

use hexhall_rules::internal::{Board, Step};
use hexhall_rules::{Piece, Seat};

use super::evaluation::{Score, worth};

const SOUND_CAPTURE: Score = 1 << 24;
const MOST_HISTORY: Score = 1 << 20;

/// A move of some seat, not always the one on turn.
#[derive(Clone, Copy)]
pub struct Choice {
    pub seat: Seat,
    pub step: Step,
    /// The material that it takes or promotes to.
    pub gain: Score,
    /// Higher goes first.
    pub priority: Score,
}

impl Choice {
    /// Whether it gains material that is not plainly lost again.
    pub fn is_sound_capture(&self) -> bool {
        self.priority >= SOUND_CAPTURE
    }
}

/// How often each quiet move has refuted another, by army, piece and destination.
pub struct History(Vec<Score>);

impl History {
    pub fn new() -> History {
        History(vec![0; 6 * 6 * 256])
    }

    pub fn reward(&mut self, board: &Board, step: Step, depth: u8) {
        let count = &mut self.0[Self::slot(board, step)];
        *count = (*count + Score::from(depth).pow(2)).min(MOST_HISTORY);
    }

    /// Ranks a move: sound captures by victim and then attacker, and the rest by their history.
    pub fn rank(&self, board: &Board, seat: Seat, step: Step) -> Choice {
        let gain = gain(board, seat, step);
        let stake = match board.piece_at(step.from) {
            Some((_, piece)) if gain > 0 && piece != Piece::King => worth(piece),
            _ => 0,
        };
        let is_sound =
            gain > 0 && (gain + 80 >= stake || board.attackers(step.to, board.hostile_to(seat)).is_empty());
        let priority =
            if is_sound { SOUND_CAPTURE + 32 * gain - stake } else { self.0[Self::slot(board, step)] };
        Choice { seat, step, gain, priority }
    }

    fn slot(board: &Board, step: Step) -> usize {
        let mover = board.piece_at(step.from).map_or(0, |(army, piece)| army.index() * 6 + piece as usize);
        mover * 256 + step.to.index()
    }
}

/// Abandoned pieces and the seat's own contested ones are worth nothing to take.
#[inline]
pub fn gain(board: &Board, seat: Seat, step: Step) -> Score {
    let taken =
        board.piece_at(step.to).filter(|&(army, _)| board.owner(army).is_some_and(|owner| owner != seat));
    taken.map_or(0, |(_, piece)| worth(piece))
        + step.promotion.map_or(0, |piece| worth(piece) - worth(Piece::Pawn))
}

/// Takes out the choice with the highest priority. Most lists are cut short, so sorting would be waste.
pub fn take_best(choices: &mut Vec<Choice>) -> Option<Choice> {
    let (index, _) = choices.iter().enumerate().max_by_key(|(_, choice)| choice.priority)?;
    Some(choices.swap_remove(index))
}
