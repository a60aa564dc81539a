//! What can be proved about a position without trying its moves.

mod carriers;
mod ends;
mod hsearch;
mod inferior;

use hexhall_rules::internal::Colour;

use crate::{Board, Cell};

/// A way for a colour to join its sides, even if the rival had every empty cell outside the carrier.
#[derive(Debug)]
pub struct Connection {
    /// The move that it needs first. With none it holds whoever moves.
    pub key: Option<Cell>,
    /// The empty cells that it needs.
    pub carrier: Vec<Cell>,
}

/// What is known about one colour's prospects.
pub struct Findings {
    /// Its connections between its sides.
    pub connections: Vec<Connection>,
    /// The cells that it has captured. The carriers include them.
    pub captured: Vec<Cell>,
    /// Dead cells, and those that either colour has captured. A move there is no better than a pass.
    pub inferior: Vec<Cell>,
}

/// Looks for a colour's connections, in a game that is not over.
pub fn find(board: &Board, colour: Colour) -> Findings {
    let filled = inferior::fill_captured(board);
    let captured: Vec<Cell> =
        board.empty_cells().filter(|&cell| filled.stone(cell) == Some(colour)).collect();
    let is_inferior = |&cell: &Cell| filled.stone(cell).is_some() || inferior::is_dead(&filled, cell);
    let (mut connections, inferior) = match filled.winner() {
        Some(winner) if winner == colour => (vec![Connection { key: None, carrier: Vec::new() }], Vec::new()),
        Some(_) => (Vec::new(), Vec::new()),
        None => (search(&filled, colour), board.empty_cells().filter(is_inferior).collect()),
    };
    connections.iter_mut().for_each(|connection| connection.carrier.extend(&captured));
    Findings { connections, captured, inferior }
}

/// H-search with the narrowest sets that fit. It would be too slow beyond 19 by 19.
fn search(board: &Board, colour: Colour) -> Vec<Connection> {
    match board.size() {
        ..=11 => hsearch::search::<2>(board, colour),
        12..=13 => hsearch::search::<3>(board, colour),
        14..=19 => hsearch::search::<6>(board, colour),
        _ => Vec::new(),
    }
}

/// The cells on which one more stone would join a colour's sides.
pub fn winning_cells(board: &Board, colour: Colour) -> Vec<Cell> {
    let [first, second] = [0, 1].map(|side| {
        let joined = board.joined_to_side(colour, side);
        let mut touching = vec![false; joined.len()];
        let beside_chains =
            board.cells().filter(|&cell| joined[usize::from(cell)]).flat_map(|cell| board.neighbours(cell));
        beside_chains.chain(board.side(colour, side)).for_each(|cell| touching[usize::from(cell)] = true);
        touching
    });
    board.empty_cells().filter(|&cell| first[usize::from(cell)] && second[usize::from(cell)]).collect()
}
