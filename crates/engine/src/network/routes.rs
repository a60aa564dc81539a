//! How near one colour is to joining each cell to a side, worked out on bitboards.

use super::layout::Layout;
use crate::bit_set::BitSet;

/// The distance of a cell that cannot be joined to the side.
pub const UNREACHED: u8 = 100;

/// The board as one colour can use it, by the layout's indices.
pub struct Routes<'a, const W: usize> {
    pub layout: &'a Layout,
    pub own: BitSet<W>,
    pub empty: BitSet<W>,
}

impl<const W: usize> Routes<'_, W> {
    /// Where a stone is, or would be, joined by an unbroken chain to the side that runs along `line`.
    pub fn touching(&self, line: BitSet<W>) -> BitSet<W> {
        let usable = self.own | self.empty;
        let mut touching = line & usable;
        let mut newest = touching & self.own;
        while !newest.is_empty() {
            let reached = self.neighbours(newest) & usable & !touching;
            touching = touching | reached;
            newest = reached & self.own;
        }
        touching
    }

    /// How many more stones would join a stone on each cell to that side, if a bridge counted as a link.
    pub fn distances(&self, line: BitSet<W>) -> Vec<u8> {
        // A breadth-first search, in which stones already placed are free.
        let mut distances = vec![UNREACHED; self.layout.area()];
        let mut unvisited = self.own | self.empty;
        let mut linked = line | self.beside_two_of(line & self.empty);
        for distance in 0..UNREACHED / 2 {
            let mut reached = BitSet::EMPTY;
            loop {
                let newest = linked & unvisited;
                (reached, unvisited) = (reached | newest, unvisited & !newest);
                if newest.is_disjoint(self.own) {
                    break;
                }
                linked = self.links(newest & self.own);
            }
            if reached.is_empty() {
                break;
            }
            reached.for_each(|index| distances[index] = distance);
            linked = self.links(reached & self.empty);
        }
        distances
    }

    /// Every cell moved one step in one of the six directions.
    #[inline(always)]
    fn stepped(&self, cells: BitSet<W>, direction: usize) -> BitSet<W> {
        let width = self.layout.width();
        match direction % 6 {
            0 => cells.lowered(width),
            1 => cells.lowered(width - 1),
            2 => cells.raised(1),
            3 => cells.raised(width),
            4 => cells.raised(width - 1),
            _ => cells.lowered(1),
        }
    }

    fn neighbours(&self, cells: BitSet<W>) -> BitSet<W> {
        (0..6).fold(BitSet::EMPTY, |all, direction| all | self.stepped(cells, direction))
    }

    /// The cells that touch two neighbouring ones of these.
    fn beside_two_of(&self, cells: BitSet<W>) -> BitSet<W> {
        (0..6)
            .fold(BitSet::EMPTY, |all, turn| all | self.stepped(cells, turn) & self.stepped(cells, turn + 1))
    }

    /// The cells that touch these, or are a bridge away.
    fn links(&self, cells: BitSet<W>) -> BitSet<W> {
        (0..6).fold(BitSet::EMPTY, |all, turn| {
            let (left, right) = (self.stepped(cells, turn), self.stepped(cells, turn + 1));
            all | left | self.stepped(left & self.empty, turn + 1) & self.stepped(right & self.empty, turn)
        })
    }
}
