//! A set of cells, a bit each.

use std::ops::{BitAnd, BitOr, Not};

use crate::Cell;

/// A set of numbers below `64 * WORDS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = BitSet([0; WORDS]);
    pub const ALL: Self = BitSet([u64::MAX; WORDS]);

    pub fn of(cell: Cell) -> Self {
        BitSet(std::array::from_fn(|word| u64::from(word == usize::from(cell / 64)) << (cell % 64)))
    }

    pub fn insert_if(&mut self, number: usize, condition: bool) {
        self.0[number / 64] |= u64::from(condition) << (number % 64);
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_disjoint(self, other: Self) -> bool {
        (self & other).is_empty()
    }

    pub fn is_subset(self, other: Self) -> bool {
        self.is_disjoint(!other)
    }

    /// Adds from 1 to 63 to every member.
    pub fn raised(self, by: usize) -> Self {
        let carried = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - by) };
        BitSet(std::array::from_fn(|word| self.0[word] << by | carried(word)))
    }

    /// Subtracts from 1 to 63 from every member.
    pub fn lowered(self, by: usize) -> Self {
        let carried = |word: usize| self.0.get(word + 1).map_or(0, |bits| bits << (64 - by));
        BitSet(std::array::from_fn(|word| self.0[word] >> by | carried(word)))
    }

    /// Calls `visit` with each member, in order.
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    pub fn to_cells(self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.len());
        self.for_each(|number| cells.push(number as Cell));
        cells
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        BitSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        BitSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for BitSet<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        BitSet(self.0.map(|word| !word))
    }
}
