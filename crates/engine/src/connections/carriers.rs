//! The connections known between two ends, and the OR rule.

use crate::bit_set::BitSet;

/// Beyond these numbers, more connections between two ends cost more time than they are worth.
const MOST_FULL: usize = 4;
const MOST_SEMI: usize = 10;

/// A carrier is the empty cells that a connection needs. None here contains another.
pub struct Carriers<const W: usize> {
    /// These hold even if the rival moves first.
    pub full: List<W, MOST_FULL>,
    /// These hold if their owner moves first.
    semi: List<W, MOST_SEMI>,
}

impl<const W: usize> Carriers<W> {
    pub const NONE: Self = Carriers { full: List::EMPTY, semi: List::EMPTY };

    /// Returns whether the connection was kept.
    pub fn add_full(&mut self, carrier: BitSet<W>) -> bool {
        let is_kept = self.full.add(carrier);
        if is_kept {
            self.semi.remove_supersets(carrier);
        }
        is_kept
    }

    /// Adds a semi-connection, and returns a full one if it completes one.
    pub fn add_semi(&mut self, carrier: BitSet<W>) -> Option<BitSet<W>> {
        if self.full.has_subset(carrier) || !self.semi.add(carrier) {
            return None;
        }
        combine(carrier, self.semi.as_slice())
    }
}

/// The OR rule: semi-connections with no cell common to all make a full one, as the rival cannot break
/// them all at once. This starts from `first`, and greedily adds whichever leaves the fewest in common.
fn combine<const W: usize>(first: BitSet<W>, semis: &[BitSet<W>]) -> Option<BitSet<W>> {
    if !semis.iter().fold(first, |common, &semi| common & semi).is_empty() {
        return None;
    }
    let (mut common, mut union) = (first, first);
    while !common.is_empty() {
        let useful = semis.iter().filter(|&&semi| !common.is_subset(semi));
        let &next = useful.min_by_key(|&&semi| 4 * (common & semi).len() + (union | semi).len())?;
        (common, union) = (common & next, union | next);
    }
    Some(union)
}

/// At most `N` carriers.
pub struct List<const W: usize, const N: usize> {
    carriers: [BitSet<W>; N],
    len: usize,
}

impl<const W: usize, const N: usize> List<W, N> {
    const EMPTY: Self = List { carriers: [BitSet::EMPTY; N], len: 0 };

    pub fn as_slice(&self) -> &[BitSet<W>] {
        &self.carriers[..self.len]
    }

    fn has_subset(&self, carrier: BitSet<W>) -> bool {
        self.as_slice().iter().any(|known| known.is_subset(carrier))
    }

    fn remove_supersets(&mut self, carrier: BitSet<W>) {
        for index in (0..self.len).rev() {
            if carrier.is_subset(self.carriers[index]) {
                self.len -= 1;
                self.carriers[index] = self.carriers[self.len];
            }
        }
    }

    /// The later half of the room is only for carriers that avoid a cell that all the others need.
    fn add(&mut self, carrier: BitSet<W>) -> bool {
        if self.has_subset(carrier) {
            return false;
        }
        self.remove_supersets(carrier);
        let common = || self.as_slice().iter().fold(BitSet::ALL, |common, &known| common & known);
        if self.len == N || self.len >= N / 2 && common().is_subset(carrier) && !common().is_empty() {
            return false;
        }
        self.carriers[self.len] = carrier;
        self.len += 1;
        true
    }
}
