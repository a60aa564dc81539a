//! Playing a position out at random.
//!
//! A stone never undoes a chain, so a playout fills the whole board and looks for the winner once.

use fastrand::Rng;
use hexhall_rules::internal::Colour;

use super::grid::{EMPTY, Grid, Spot, stone};

/// A scratch board that can be played out again and again from one position.
pub struct Playout {
    start: Grid,
    pub(super) grid: Grid,
    /// The spots empty at the start, in an order that each playout shuffles further.
    open: Vec<Spot>,
}

impl Playout {
    pub fn new(start: &Grid) -> Playout {
        Playout { start: start.clone(), grid: start.clone(), open: start.empty_spots().collect() }
    }

    pub fn reset(&mut self) {
        self.grid.spots.copy_from_slice(&self.start.spots);
    }

    /// Fills the board with uniformly random moves, and names the winner.
    pub fn finish_at_random(&mut self, mut colour: Colour, rng: &mut Rng) -> Colour {
        let mut drawn = 0;
        while let Some(spot) = self.draw(&mut drawn, rng) {
            self.grid.put(spot, colour);
            colour = colour.rival();
        }
        self.grid.winner_when_full()
    }

    /// The same, except that a player whose bridge was just entered takes its other cell.
    pub fn finish_saving_bridges(
        &mut self,
        mut colour: Colour,
        mut last: Option<Spot>,
        rng: &mut Rng,
    ) -> Colour {
        let mut drawn = 0;
        loop {
            let reply = last.and_then(|last| bridge_reply(&self.grid, last, colour, rng));
            last = reply.or_else(|| self.draw(&mut drawn, rng));
            let Some(spot) = last else { return self.grid.winner_when_full() };
            self.grid.put(spot, colour);
            colour = colour.rival();
        }
    }

    /// A random empty spot: the next step of a shuffle, passing over spots filled in other ways.
    #[inline]
    fn draw(&mut self, drawn: &mut usize, rng: &mut Rng) -> Option<Spot> {
        while *drawn < self.open.len() {
            let pick = *drawn + below(self.open.len() - *drawn, rng);
            self.open.swap(*drawn, pick);
            let spot = self.open[*drawn];
            *drawn += 1;
            if self.grid.spots[usize::from(spot)] == EMPTY {
                return Some(spot);
            }
        }
        None
    }
}

/// The cell that keeps two of the colour's stones joined, after the rival played between them.
#[inline]
pub(super) fn bridge_reply(grid: &Grid, intrusion: Spot, colour: Colour, rng: &mut Rng) -> Option<Spot> {
    // Two bits for each neighbour, with a second lap so that the ring can be turned by shifting.
    const LOW_BITS: u32 = 0x555;
    let around = grid.around(intrusion);
    let ring =
        around.iter().rev().fold(0, |ring, &spot| ring << 2 | u32::from(grid.spots[usize::from(spot)]));
    let ring = ring | ring << 12;
    let (own, empty) = (ring >> (stone(colour) - 1), !(ring | ring >> 1));
    let replies = own >> 10 & empty & own >> 2 & LOW_BITS;
    if replies == 0 {
        return None;
    }
    let bit = if rng.bool() { replies.trailing_zeros() } else { replies.ilog2() };
    Some(around[bit as usize / 2])
}

/// A number under the limit. It skips the retry that would remove a bias of under one in a million.
#[inline]
fn below(limit: usize, rng: &mut Rng) -> usize {
    ((u64::from(rng.u32(..)) * limit as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use hexhall_rules::internal::Point;

    use super::*;

    #[test]
    fn every_bridge_is_saved_in_both_colours() {
        let mut rng = Rng::with_seed(1);
        for (colour, side) in
            [Colour::Red, Colour::Blue].into_iter().flat_map(|c| (0..6).map(move |side| (c, side)))
        {
            let mut grid = Grid::new(5);
            let centre = grid.spot(Point { column: 2, row: 2 });
            let around = grid.around(centre);
            grid.put(centre, colour.rival());
            grid.put(around[side], colour);
            assert_eq!(bridge_reply(&grid, centre, colour, &mut rng), None);
            grid.put(around[(side + 2) % 6], colour);
            assert_eq!(bridge_reply(&grid, centre, colour, &mut rng), Some(around[(side + 1) % 6]));
            assert_eq!(bridge_reply(&grid, centre, colour.rival(), &mut rng), None);
        }
    }
}
