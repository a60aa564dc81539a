//! Reading the best lines out of the graph.

use super::Search;
use super::node::Node;
use crate::{Board, Cell};

/// A move, and the play that the search expects after it.
#[derive(Debug, Clone)]
pub struct Variation {
    /// Never empty.
    pub cells: Vec<Cell>,
    /// From -1 to 1, for the colour that plays the first move.
    pub value: f32,
    /// Whether that value is proved.
    pub is_proved: bool,
    /// The simulations that began with this move.
    pub visits: u32,
}

impl Search<'_> {
    /// The moves that have been searched and not refuted, best first. A proved position has just one.
    pub fn variations(&self, board: &Board) -> Vec<Variation> {
        let Some(node) = self.node(board) else { return Vec::new() };
        if node.edges.is_empty() {
            let (value, is_proved, visits) = (node.value, node.proved.is_some(), node.visits);
            let variation = |cell| Variation { cells: self.line(board, cell), value, is_proved, visits };
            return best_move(node).map(variation).into_iter().collect();
        }
        let mut variations: Vec<Variation> = (node.edges.iter())
            .map(|edge| Variation {
                cells: self.line(board, edge.cell),
                value: -self.graph[edge.child].value,
                is_proved: self.graph[edge.child].proved.is_some(),
                visits: edge.visits,
            })
            .collect();
        variations.sort_by(|a, b| lower_bound(b).total_cmp(&lower_bound(a)));
        variations
    }

    fn line(&self, board: &Board, first: Cell) -> Vec<Cell> {
        let (mut board, mut cells) = (board.after(first), vec![first]);
        while let Some(cell) = self.node(&board).and_then(best_move) {
            board.play(cell);
            cells.push(cell);
        }
        cells
    }
}

/// A value that the move very likely has. It lets a better move overtake one that has more visits.
fn lower_bound(variation: &Variation) -> f32 {
    variation.value - 3.0 / (variation.visits as f32).sqrt()
}

fn best_move(node: &Node) -> Option<Cell> {
    node.proved.map_or_else(|| node.best_move(|_| true), |proved| proved.best)
}
