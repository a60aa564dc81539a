//! What the search knows about one position.

use crate::Cell;
use crate::network::Evaluation;

/// A node's place in the graph.
pub type NodeId = u32;

/// Untried moves are most of the graph's memory, so their priors are kept in 16 bits.
const PRIOR_SCALE: f32 = u16::MAX as f32;

#[derive(Default)]
pub struct Node {
    /// The network's value. Like every value here it runs from -1 to 1, for the colour to move.
    pub network_value: f32,
    /// The mean of that and the moves' values, weighted by their visits.
    pub value: f32,
    pub visits: u32,
    /// Each counts as a loss for the move that leads here, which sends other threads elsewhere.
    pub simulations_under_way: u16,
    /// The moves that have been tried, and may still win.
    pub edges: Vec<Edge>,
    /// The others that may, with their priors.
    untried: Vec<(Cell, u16)>,
    is_sorted: bool,
    /// The sum of the priors of the moves that are left.
    pub prior_total: f32,
    /// Whether the mover's connections have been sought, and the rival's.
    pub is_examined: [bool; 2],
    pub proved: Option<Proved>,
    /// The empty cells that the winner needs, in order. Until there is a proof, those that the rival needs
    /// in order to beat the moves that have been ruled out.
    pub carrier: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    pub child: NodeId,
}

/// The result for the colour to move, under best play.
#[derive(Clone, Copy)]
pub struct Proved {
    pub is_win: bool,
    /// The winning move, or the one that held out longest. None if the game is over.
    pub best: Option<Cell>,
}

impl Node {
    /// It has no moves until it is evaluated.
    pub fn unevaluated(guess: f32) -> Node {
        Node { network_value: guess, value: guess, ..Node::default() }
    }

    pub fn set_evaluation(&mut self, Evaluation { value, policy }: Evaluation) {
        self.untried =
            policy.iter().map(|&(cell, prior)| (cell, ((prior * PRIOR_SCALE) as u16).max(1))).collect();
        (self.network_value, self.prior_total, self.is_sorted) = (value, 1.0, false);
    }

    pub fn game_over(is_win: bool) -> Node {
        let mut node = Node::default();
        node.prove(Proved { is_win, best: None });
        node
    }

    pub fn is_proved(&self, is_win: bool) -> bool {
        self.proved.is_some_and(|proved| proved.is_win == is_win)
    }

    pub fn moves_left(&self) -> usize {
        self.edges.len() + self.untried.len()
    }

    /// The most likely move that has not been tried, and its prior.
    pub fn next_untried(&mut self) -> Option<(Cell, f32)> {
        // Most nodes are never visited again, so they are not sorted until now.
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.untried.sort_unstable_by_key(|&(cell, prior)| (prior, cell));
        }
        self.untried.last().map(|&(cell, prior)| (cell, f32::from(prior) / PRIOR_SCALE))
    }

    /// Turns [`Node::next_untried`] into an edge.
    pub fn try_next(&mut self, child: NodeId) {
        if let Some((cell, prior)) = self.untried.pop() {
            self.edges.push(Edge { cell, prior: f32::from(prior) / PRIOR_SCALE, visits: 1, child });
        }
    }

    /// The most visited of these moves, or else the most likely.
    pub fn best_move(&self, is_allowed: impl Fn(Cell) -> bool) -> Option<Cell> {
        let tried =
            self.edges.iter().rev().filter(|edge| is_allowed(edge.cell)).max_by_key(|edge| edge.visits);
        let untried =
            || self.untried.iter().filter(|&&(cell, _)| is_allowed(cell)).max_by_key(|&&(_, prior)| prior);
        tried.map(|edge| edge.cell).or_else(|| untried().map(|&(cell, _)| cell))
    }

    /// How many simulations another move would need in order to become the most visited.
    pub fn lead(&self) -> u64 {
        let mut visits: Vec<u32> = self.edges.iter().map(|edge| edge.visits).collect();
        visits.sort_unstable();
        match visits[..] {
            _ if self.moves_left() == 1 => u64::MAX,
            [.., second, first] => (first - second).into(),
            _ => visits.first().map_or(0, |&only| only.into()),
        }
    }

    pub fn prove_win(&mut self, best: Cell, mut carrier: Vec<Cell>) {
        carrier.push(best);
        self.carrier.clear();
        self.add_to_carrier(&carrier);
        self.prove(Proved { is_win: true, best: Some(best) });
    }

    /// Rules out the moves that are not `kept`, which the rival beats using only the cells of `carrier`. If
    /// none is left, the position is lost.
    pub fn rule_out(&mut self, carrier: &[Cell], is_kept: impl Fn(Cell) -> bool) {
        if self.proved.is_some() {
            return;
        }
        let best = self.best_move(|_| true);
        self.add_to_carrier(carrier);
        self.edges.retain(|edge| is_kept(edge.cell));
        self.untried.retain(|&(cell, _)| is_kept(cell));
        let untried_total =
            self.untried.iter().map(|&(_, prior)| f32::from(prior)).sum::<f32>() / PRIOR_SCALE;
        self.prior_total = untried_total + self.edges.iter().map(|edge| edge.prior).sum::<f32>();
        if self.moves_left() == 0 {
            self.prove(Proved { is_win: false, best });
        }
    }

    fn add_to_carrier(&mut self, cells: &[Cell]) {
        self.carrier.extend(cells);
        self.carrier.sort_unstable();
        self.carrier.dedup();
    }

    fn prove(&mut self, proved: Proved) {
        self.value = if proved.is_win { 1.0 } else { -1.0 };
        (self.proved, self.edges, self.untried) = (Some(proved), Vec::new(), Vec::new());
    }
}
