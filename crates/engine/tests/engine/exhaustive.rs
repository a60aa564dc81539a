//! A solver that only tries every move, to check the engine's proofs against.

use std::collections::HashMap;

use hexhall_engine::{Board, Cell};
use hexhall_rules::internal::Colour;

pub fn winner(board: &Board) -> Colour {
    remembered_winner(board, &mut HashMap::new())
}

fn remembered_winner(board: &Board, known: &mut HashMap<Vec<Option<u8>>, Colour>) -> Colour {
    let stones: Vec<_> = board.cells().map(|cell| board.stone(cell).map(|colour| colour as u8)).collect();
    if let Some(winner) = known.get(&stones).copied().or_else(|| board.winner()) {
        return winner;
    }
    let mover = board.to_move();
    let wins = board.empty_cells().any(|cell| remembered_winner(&board.after(cell), known) == mover);
    *known.entry(stones).or_insert(if wins { mover } else { mover.rival() })
}

/// The board with every empty cell outside the carrier given to the loser.
pub fn confined(board: &Board, carrier: &[Cell], loser: Colour, to_move: Colour) -> Board {
    Board::with_stones(board.size(), to_move, |point| {
        let cell = board.cell(point);
        board.stone(cell).or((!carrier.contains(&cell)).then_some(loser))
    })
}
