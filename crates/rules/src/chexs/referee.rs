//! Judging one move, and saying what is wrong with it.

use std::ops::ControlFlow::{Break, Continue};

use super::movegen::Mover;
use super::{Board, Step};
use crate::{Army, MoveError, Piece};

impl Board {
    /// Accepts exactly the legal moves of a game in play.
    pub(crate) fn admit(&self, step: Step) -> Result<(), MoveError> {
        self.fault(step).map_or(Ok(()), |fault| Err(MoveError(fault)))
    }

    fn fault(&self, step: Step) -> Option<String> {
        let from = self.geometry.name(step.from);
        let Some((army, piece)) = self.piece_at(step.from) else {
            return Some(format!("there is no piece on {from}"));
        };
        if self.owner(army) != Some(self.mover) {
            return Some(format!("the {} {} on {from} is not yours", army.colour(), piece.name()));
        }
        let mover = Mover::new(self);
        let mut reaches = false;
        let found = mover.candidates(step.from, &mut |candidate| {
            reaches |= candidate.to == step.to;
            if candidate == step { Break(()) } else { Continue(()) }
        });
        match found {
            Break(()) => self.fault_of_kings(&mover, step),
            Continue(()) if reaches => Some(self.fault_of_promotion(step, army, piece)),
            Continue(()) => Some(self.fault_of_path(step, army, piece)),
        }
    }

    fn fault_of_kings(&self, mover: &Mover<'_>, step: Step) -> Option<String> {
        let exposed = match mover.judge(step) {
            Err(army) if self.army(army).contested => {
                return Some(format!(
                    "your {} army is contested, so it moves only to free its king",
                    army.colour()
                ));
            }
            Err(army) => {
                return Some(format!("that would put your {} king in check", army.colour()));
            }
            Ok(freed) if freed.is_empty() && !mover.checked.is_empty() => {
                mover.checked.without(mover.beyond_rescue(mover.checked))
            }
            Ok(_) => return None,
        };
        let colours: Vec<_> = exposed.armies().map(Army::colour).collect();
        let kings = if colours.len() == 1 { "king" } else { "kings" };
        (!colours.is_empty())
            .then(|| format!("that would leave your {} {kings} in check", list(&colours, "and")))
    }

    /// The piece can get there, so the promotion is at fault.
    fn fault_of_promotion(&self, step: Step, army: Army, piece: Piece) -> String {
        let to = self.geometry.name(step.to);
        match step.promotion {
            _ if piece != Piece::Pawn => "only a pawn can promote".into(),
            _ if self.geometry.step(step.to, self.forward(army)).is_some() => {
                format!("a pawn promotes only on a cell with none in front of it, and {to} is not one")
            }
            Some(wanted) => {
                format!(
                    "your {} army has not lost a {}, so the pawn cannot become one",
                    army.colour(),
                    wanted.name()
                )
            }
            None => {
                let letters: Vec<_> =
                    self.promotions(army).map(|piece| piece.letter().to_lowercase().to_string()).collect();
                format!("the pawn must promote on {to}: add {} to the move", list(&letters, "or"))
            }
        }
    }

    fn fault_of_path(&self, step: Step, army: Army, piece: Piece) -> String {
        let (from, to) = (self.geometry.name(step.from), self.geometry.name(step.to));
        if step.from == step.to {
            let waits = piece == Piece::Pawn && self.geometry.step(step.from, self.forward(army)).is_none();
            return match (waits, step.promotion) {
                (true, None) => {
                    format!("your {} army has lost nothing for the pawn to become", army.colour())
                }
                (false, None) => format!("the {} is already on {to}", piece.name()),
                (_, Some(_)) => self.fault_of_promotion(step, army, piece),
            };
        }
        let reach = self.geometry.reach(step.from);
        let straight = self.geometry.direction(step.from, step.to) == Some(self.forward(army));
        let distance = self.geometry.distance(step.from, step.to);
        let in_range = match piece {
            Piece::King => reach.king.contains(step.to),
            Piece::Queen => (reach.rook | reach.bishop).contains(step.to),
            Piece::Rook => reach.rook.contains(step.to),
            Piece::Bishop => reach.bishop.contains(step.to),
            Piece::Knight => reach.knight.contains(step.to),
            Piece::Pawn if straight => distance <= 2,
            Piece::Pawn => self.pawn_targets(step.from, self.forward(army)).contains(&Some(step.to)),
        };
        if !in_range {
            return format!("a {} cannot move from {from} to {to}", piece.name());
        }
        if let Some(blocker) =
            self.geometry.between(step.from, step.to).find(|&cell| self.square(cell).is_some())
        {
            return format!("the piece on {} is in the way", self.geometry.name(blocker));
        }
        match self.piece_at(step.to) {
            None if straight => "only a pawn that has never moved may step two cells".into(),
            None => format!("a pawn moves to the side only to capture, and {to} is empty"),
            Some((other, found)) if self.owner(other) == Some(self.mover) => {
                format!("your own {} is on {to}", found.name())
            }
            Some(_) if piece == Piece::Pawn && straight => "a pawn cannot capture straight ahead".into(),
            Some(_) => "a king is never captured".into(),
        }
    }
}

/// "a", "a or b", "a, b or c".
fn list(words: &[impl AsRef<str>], last_joint: &str) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
