//! The engine, tested through its public interface. Budgets are in simulations, so every run is the same.

mod analysis;
mod exhaustive;
mod network;
mod proofs;

use fastrand::Rng;
use hexhall_engine::{Analysis, Board, Budget, Cell, Engine, Position, SwapStage};
use hexhall_rules::internal::{Action, Colour};

/// A board from its rows, such as `". R / B ."`.
fn board(to_move: Colour, picture: &str) -> Board {
    let rows: Vec<Vec<&str>> = picture.split('/').map(|row| row.split_whitespace().collect()).collect();
    Board::with_stones(rows.len() as u8, to_move, |point| {
        match rows[usize::from(point.row)][usize::from(point.column)] {
            "R" => Some(Colour::Red),
            "B" => Some(Colour::Blue),
            _ => None,
        }
    })
}

/// A game of random moves that is not over, with this many stones.
fn random_board(size: u8, stones: usize, rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::new(size);
        for _ in 0..stones {
            board.play(random_move(&board, rng));
        }
        if board.winner().is_none() {
            return board;
        }
    }
}

fn random_move(board: &Board, rng: &mut Rng) -> Cell {
    rng.choice(board.empty_cells().collect::<Vec<_>>()).unwrap()
}

fn search(engine: &mut Engine, board: &Board, simulations: u64) -> Analysis {
    engine
        .analyse(&Position { board: board.clone(), swap: SwapStage::Over }, Budget::simulations(simulations))
}

fn cell_of(board: &Board, action: Action) -> Cell {
    let Action::Place(point) = action else { panic!("{action} is not a stone") };
    board.cell(point)
}
