//! Cells and sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

/// A cell of a Chexs board, numbered file by file from the bottom left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell's place in a table; always under 256.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of cells, one bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub(super) const EMPTY: CellSet = CellSet([0; 4]);
    pub(super) const ALL: CellSet = CellSet([u64::MAX; 4]);

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.0 % 64) & 1 != 0
    }

    /// Whether the set has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// How many cells the set has.
    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.0 % 64));
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;
    #[inline]
    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for CellSet {
    type Output = CellSet;
    #[inline]
    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for CellSet {
    type Output = CellSet;
    #[inline]
    fn sub(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;
    #[inline]
    fn into_iter(self) -> Cells {
        // Most sets of attackers are empty, and one test then saves looking at each word.
        let word = if self.is_empty() { 3 } else { 0 };
        Cells { set: self, word, bits: self.0[0] }
    }
}

/// The cells of a set, in order.
pub struct Cells {
    set: CellSet,
    word: u8,
    bits: u64,
}

impl Iterator for Cells {
    type Item = Cell;
    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.bits = *self.set.0.get(usize::from(self.word) + 1)?;
            self.word += 1;
        }
        let bit = self.bits.trailing_zeros() as u8;
        self.bits &= self.bits - 1;
        Some(Cell(self.word * 64 + bit))
    }
}
