//! Monte Carlo tree search with rapid action value estimation (RAVE).
//!
//! In Hex a cell is worth much the same whenever it is taken, so each playout also counts, at a
//! discount, for every cell that the mover came to own in it.

use std::ops::Range;

use fastrand::Rng;
use hexhall_rules::internal::Colour;

use super::grid::{Grid, Spot, stone};
use super::playout::{Playout, bridge_reply};

/// About 24 MB. A full tree stops growing, and its counts go on improving.
const MOST_NODES: usize = 1 << 20;

/// The visits at which a move's own results weigh as much as its RAVE results, once those are many.
const RAVE_EQUIVALENCE: f32 = 600.0;

/// Every move starts as if it had this many RAVE results.
const PRIOR_WEIGHT: f32 = 8.0;

pub struct Tree {
    nodes: Vec<Node>,
    colour: Colour,
    playout: Playout,
    /// The visits after which a leaf gets children. Wider boards wait longer, as children cost more.
    ripe: f32,
    line: Vec<usize>,
}

/// A move, with results counted for the player who makes it.
struct Node {
    spot: Spot,
    children: u16,
    first_child: u32,
    visits: f32,
    wins: f32,
    rave_visits: f32,
    rave_wins: f32,
}

/// A first move, and the share of playouts that it is thought to win.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub spot: Spot,
    pub value: f32,
}

impl Tree {
    pub fn new(grid: &Grid, colour: Colour, rng: &mut Rng) -> Tree {
        let ripe = (grid.empty_spots().count() as f32 / 5.0).max(4.0);
        let mut tree = Tree {
            nodes: vec![Node::new(0, 0.5)],
            colour,
            playout: Playout::new(grid),
            ripe,
            line: Vec::new(),
        };
        tree.expand(0, colour, None, rng);
        tree
    }

    /// Follows the most promising moves to a leaf, plays the game out, and counts the result.
    pub fn grow(&mut self, rng: &mut Rng) {
        self.playout.reset();
        self.line.clear();
        let (mut index, mut colour, mut last) = (0, self.colour, None);
        loop {
            self.line.push(index);
            if self.nodes[index].children == 0 && self.nodes[index].visits >= self.ripe {
                self.expand(index, colour, last, rng);
            }
            let Some(child) = self.most_promising(index) else { break };
            let spot = self.nodes[child].spot;
            self.playout.grid.put(spot, colour);
            (index, colour, last) = (child, colour.rival(), Some(spot));
        }
        let winner = self.playout.finish_saving_bridges(colour, last, rng);
        self.count(winner);
    }

    /// The best first move among the spots that pass the test.
    pub fn favourite(&self, test: impl Fn(Spot) -> bool) -> Option<Candidate> {
        // Visits are the steadier guide, and the value decides while they are few.
        let merit = |node: &Node| node.value() + 0.2 * node.visits / (self.nodes[0].visits + 200.0);
        let moves = self.nodes[self.nodes[0].children()].iter().filter(|node| test(node.spot));
        moves
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            .map(|node| Candidate { spot: node.spot, value: node.value() })
    }

    fn expand(&mut self, index: usize, colour: Colour, last: Option<Spot>, rng: &mut Rng) {
        let grid = &self.playout.grid;
        let first = self.nodes.len();
        if first + grid.spots.len() > MOST_NODES {
            return;
        }
        let reply = last.and_then(|last| bridge_reply(grid, last, colour, rng));
        // The jitter breaks ties, which would otherwise all go to the first row.
        let mut prior = |spot| if reply == Some(spot) { 0.9 } else { 0.5 + rng.f32() / 100.0 };
        self.nodes.extend(grid.empty_spots().map(|spot| Node::new(spot, prior(spot))));
        self.nodes[index].children = (self.nodes.len() - first) as u16;
        self.nodes[index].first_child = first as u32;
    }

    fn most_promising(&self, index: usize) -> Option<usize> {
        let children = self.nodes[index].children();
        let (mut best, mut best_value) = (None, f32::MIN);
        for (child, node) in children.clone().zip(&self.nodes[children]) {
            let value = node.value();
            if value > best_value {
                (best, best_value) = (Some(child), value);
            }
        }
        best
    }

    fn count(&mut self, winner: Colour) {
        let mut to_move = self.colour;
        for &index in &self.line {
            let won = f32::from(winner == to_move);
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.wins += 1.0 - won;
            let (children, own) = (node.children(), stone(to_move));
            for child in &mut self.nodes[children] {
                let owned = f32::from(self.playout.grid.spots[usize::from(child.spot)] == own);
                child.rave_visits += owned;
                child.rave_wins += owned * won;
            }
            to_move = to_move.rival();
        }
    }
}

impl Node {
    fn new(spot: Spot, prior: f32) -> Node {
        let (rave_visits, rave_wins) = (PRIOR_WEIGHT, PRIOR_WEIGHT * prior);
        Node { spot, children: 0, first_child: 0, visits: 0.0, wins: 0.0, rave_visits, rave_wins }
    }

    fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.children)
    }

    /// Gelly and Silver's minimum-error blend of the two means, rearranged to need one division.
    #[inline]
    fn value(&self) -> f32 {
        let boost = 1.0 + self.rave_visits * (1.0 / RAVE_EQUIVALENCE);
        (self.rave_wins + self.wins * boost) / (self.rave_visits + self.visits * boost)
    }
}
