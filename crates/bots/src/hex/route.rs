//! How many more stones a colour needs, and where they would go.

use std::collections::VecDeque;

use hexhall_rules::internal::Colour;

use super::grid::{Grid, Spot};

const UNREACHED: u16 = u16::MAX / 4;

/// The cheapest ways between a colour's sides, if the rival never moved again.
pub struct Routes {
    /// For each side, the empty cells on the cheapest way from it to a spot, that spot included.
    costs: [Vec<u16>; 2],
    stones_needed: u16,
}

impl Routes {
    pub fn new(grid: &Grid, colour: Colour) -> Routes {
        let side = |line: u8| {
            let on_line =
                grid.points().filter(move |p| line == if colour == Colour::Red { p.row } else { p.column });
            on_line.map(|point| grid.spot(point))
        };
        let last = grid.size() - 1;
        let costs = [0, last].map(|line| costs_from(grid, colour, side(line)));
        let stones_needed = side(last).map(|spot| costs[0][usize::from(spot)]).min().unwrap_or(UNREACHED);
        Routes { costs, stones_needed }
    }

    pub fn stones_needed(&self) -> u16 {
        self.stones_needed
    }

    /// Whether a stone on this empty spot would leave one fewer needed.
    pub fn is_on_shortest(&self, spot: Spot) -> bool {
        self.costs[0][usize::from(spot)] + self.costs[1][usize::from(spot)] == self.stones_needed + 1
    }
}

/// A breadth-first search in which the colour's own stones are free.
fn costs_from(grid: &Grid, colour: Colour, side: impl Iterator<Item = Spot>) -> Vec<u16> {
    let mut unvisited = vec![false; grid.spots.len()];
    for spot in grid.points().map(|point| grid.spot(point)) {
        unvisited[usize::from(spot)] = grid.at(spot) != Some(colour.rival());
    }
    let mut costs = vec![UNREACHED; grid.spots.len()];
    let mut visit = |queue: &mut VecDeque<(Spot, u16)>, spot: Spot, cost: u16| {
        if std::mem::take(&mut unvisited[usize::from(spot)]) {
            let is_free = grid.at(spot).is_some();
            costs[usize::from(spot)] = cost + u16::from(!is_free);
            if is_free { queue.push_front((spot, cost)) } else { queue.push_back((spot, cost + 1)) }
        }
    };
    let mut queue = VecDeque::new();
    side.for_each(|spot| visit(&mut queue, spot, 0));
    while let Some((spot, cost)) = queue.pop_front() {
        grid.around(spot).into_iter().for_each(|next| visit(&mut queue, next, cost));
    }
    costs
}
