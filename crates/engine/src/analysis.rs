//! What the engine says about a position.

use hexhall_rules::internal::Action;

use crate::Board;
use crate::search::Variation;

/// The engine's verdict.
#[derive(Debug, Clone, PartialEq)]
pub struct Analysis {
    /// The chance, from 0 to 1, that the player to move wins.
    pub chance: f32,
    /// Whether that is proved, and so exactly 0 or 1.
    pub is_proved: bool,
    /// The best first. There are none only if the game is over.
    pub lines: Vec<Line>,
    /// How many simulations the search ran.
    pub simulations: u64,
}

/// A move, and the play that the engine expects after it.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// Never empty. A swap stands alone.
    pub actions: Vec<Action>,
    /// The chance that the player to move wins after it.
    pub chance: f32,
    /// Whether that is proved.
    pub is_proved: bool,
    /// The simulations that went into it.
    pub visits: u32,
}

impl Analysis {
    /// The move to play; none if the game is over.
    pub fn best(&self) -> Option<Action> {
        self.lines.first()?.actions.first().copied()
    }
}

impl Line {
    pub(crate) fn new(board: &Board, variation: Variation) -> Line {
        let Variation { cells, value, is_proved, visits } = variation;
        let actions = cells.into_iter().map(|cell| Action::Place(board.point(cell))).collect();
        Line { actions, chance: chance(value), is_proved, visits }
    }
}

pub fn chance(value: f32) -> f32 {
    (1.0 + value) / 2.0
}
