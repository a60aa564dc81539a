//! A board, and how the swap rule bears on it.

use hexhall_rules::internal::{self, Colour, View};
use hexhall_rules::{Game, Swap};

use crate::Board;

/// What the engine is asked about.
#[derive(Debug, Clone)]
pub struct Position {
    /// The stones and the turn.
    pub board: Board,
    /// Where the game stands under the swap rule.
    pub swap: SwapStage,
}

/// Both kinds of swap leave the same game, mirrored or not, so the engine does not tell them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SwapStage {
    /// This is the first move, and the rival may take it over.
    Opening,
    /// This move may take over the first stone.
    Offered,
    /// No swap is to come.
    Over,
}

impl Position {
    /// None unless this is a game of Hex that is still going on.
    pub fn of(game: &Game) -> Option<Position> {
        let (View::Hex(hex), Some(_)) = (internal::view(game), game.turn()) else { return None };
        let board = Board::with_stones(hex.rules().size, hex.colour_to_move(), |point| hex.stone(point));
        let is_first_move =
            board.to_move() == Colour::Red && board.cells().all(|cell| board.stone(cell).is_none());
        let swap = match hex.swappable() {
            Some(_) => SwapStage::Offered,
            None if is_first_move && hex.rules().swap != Swap::None => SwapStage::Opening,
            None => SwapStage::Over,
        };
        Some(Position { board, swap })
    }
}
