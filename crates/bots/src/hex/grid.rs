//! A Hex board laid out for playouts.

use hexhall_rules::internal::{Colour, Point};

/// A cell's place in a [`Grid`].
pub type Spot = u16;

/// What a spot holds. The numbers let a playout read six neighbours as two bit masks.
pub const EMPTY: u8 = 0;
const RED: u8 = 1;
const BLUE: u8 = 2;

/// The board inside a frame of stones in each side's colour, so that every cell has six neighbours
/// and a side behaves like any other chain.
#[derive(Clone)]
pub struct Grid {
    size: u8,
    pub(super) spots: Vec<u8>,
}

pub fn stone(colour: Colour) -> u8 {
    if colour == Colour::Red { RED } else { BLUE }
}

impl Grid {
    pub fn new(size: u8) -> Grid {
        let width = usize::from(size) + 2;
        let mut spots = vec![RED; width * width];
        for row in spots.chunks_mut(width).skip(1).take(size.into()) {
            row.fill(EMPTY);
            (row[0], row[width - 1]) = (BLUE, BLUE);
        }
        Grid { size, spots }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    fn width(&self) -> Spot {
        Spot::from(self.size) + 2
    }

    pub fn spot(&self, point: Point) -> Spot {
        (Spot::from(point.row) + 1) * self.width() + Spot::from(point.column) + 1
    }

    /// The cell at a spot inside the frame.
    pub fn point(&self, spot: Spot) -> Point {
        Point { column: (spot % self.width() - 1) as u8, row: (spot / self.width() - 1) as u8 }
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Point { column, row }))
    }

    pub fn at(&self, spot: Spot) -> Option<Colour> {
        match self.spots[usize::from(spot)] {
            RED => Some(Colour::Red),
            BLUE => Some(Colour::Blue),
            _ => None,
        }
    }

    pub fn put(&mut self, spot: Spot, colour: Colour) {
        self.spots[usize::from(spot)] = stone(colour);
    }

    pub fn empty_spots(&self) -> impl Iterator<Item = Spot> {
        (0..).zip(&self.spots).filter(|&(_, &holds)| holds == EMPTY).map(|(spot, _)| spot)
    }

    pub fn is_blank(&self) -> bool {
        self.empty_spots().count() == usize::from(self.size).pow(2)
    }

    /// The neighbours of a spot inside the frame, clockwise.
    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 6] {
        let width = self.width();
        [spot - width, spot - width + 1, spot + 1, spot + width, spot + width - 1, spot - 1]
    }

    /// The colour that has joined its sides, if one has.
    pub fn winner(&self) -> Option<Colour> {
        [Colour::Red, Colour::Blue]
            .into_iter()
            .find(|&colour| super::Routes::new(self, colour).stones_needed() == 0)
    }

    /// The winner on a full board, found by walking the border between the colours from the top left
    /// corner: it comes out at the top right if Blue has won, and at the bottom left if Red has.
    pub(super) fn winner_when_full(&self) -> Colour {
        let width = usize::from(self.width());
        let (top_right, bottom_left) = (2 * width - 1, width * (width - 1));
        // The walk keeps a red stone on one hand and a blue one on the other.
        let (mut red, mut blue, mut ahead) = (1, width, width + 1);
        loop {
            if self.spots[ahead] == RED {
                (red, ahead) = (ahead, ahead + blue - red);
            } else {
                (blue, ahead) = (ahead, ahead + red - blue);
            }
            if red >= bottom_left {
                return Colour::Red;
            }
            if blue == top_right {
                return Colour::Blue;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_border_walk_agrees_with_a_search_for_the_chain() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in (1..=13).cycle().take(2_000).chain([53]) {
            let mut grid = Grid::new(size);
            for point in grid.points() {
                grid.put(grid.spot(point), if rng.bool() { Colour::Red } else { Colour::Blue });
            }
            assert_eq!(Some(grid.winner_when_full()), grid.winner());
        }
    }
}
