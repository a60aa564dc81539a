//! What Hexhall's own bots need in order to search. **Not promised**: any release may change it.

pub use crate::chexs::{Board, Cell, CellSet, ChexsGame, Geometry, Step};
use crate::game::State;
pub use crate::hex::{Action, Colour, HexGame, Point};
use crate::moves::Entry;
use crate::{Game, Move};

/// The inside of a game.
pub enum View<'a> {
    /// Of Hex.
    Hex(&'a HexGame),
    /// Of Chexs.
    Chexs(&'a ChexsGame),
}

/// Looks inside a game.
pub fn view(game: &Game) -> View<'_> {
    match &game.state {
        State::Hex(hex) => View::Hex(hex),
        State::Chexs(chexs) => View::Chexs(chexs),
    }
}

/// A Hex action as an entry of the record.
pub fn hex_move(action: Action) -> Move {
    Move(Entry::Hex(action))
}
