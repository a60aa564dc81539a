//! The stones, and the colour to move.

use hexhall_rules::internal::{Colour, Point};

/// A cell's number: row by row, from 0.
pub type Cell = u16;

/// The steps to a cell's neighbours, clockwise, as (right, down).
pub(crate) const STEPS: [(i8, i8); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

/// A Hex position. Red joins the top and the bottom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    size: u8,
    stones: Vec<Option<Colour>>,
    to_move: Colour,
    stones_hash: u64,
}

impl Board {
    /// The most cells on a side, as in the rules.
    pub const LARGEST: u8 = 53;

    /// An empty board with Red to move.
    pub fn new(size: u8) -> Board {
        Board::with_stones(size, Colour::Red, |_| None)
    }

    /// Any position, whether or not play could reach it. A size that is out of range counts as the nearest.
    pub fn with_stones(size: u8, to_move: Colour, stone: impl Fn(Point) -> Option<Colour>) -> Board {
        let size = size.clamp(1, Board::LARGEST);
        let stones = vec![None; usize::from(size).pow(2)];
        let mut board = Board { size, stones, to_move, stones_hash: scramble(u64::from(size) << 32) };
        for cell in board.cells() {
            if let Some(colour) = stone(board.point(cell)) {
                board.put(cell, colour);
            }
        }
        board
    }

    /// The cells on a side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The colour whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The stone on a cell of this board.
    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        self.stones[usize::from(cell)]
    }

    /// Every cell.
    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.stones.len() as Cell
    }

    /// The legal moves.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.stone(cell).is_none())
    }

    /// The number of a point of this board.
    pub fn cell(&self, point: Point) -> Cell {
        Cell::from(point.row) * Cell::from(self.size) + Cell::from(point.column)
    }

    /// The column and row of a cell.
    pub fn point(&self, cell: Cell) -> Point {
        let size = Cell::from(self.size);
        Point { column: (cell % size) as u8, row: (cell / size) as u8 }
    }

    /// Puts the mover's stone on an empty cell, and passes the turn.
    pub fn play(&mut self, cell: Cell) {
        self.put(cell, self.to_move);
        self.to_move = self.to_move.rival();
    }

    /// The position after a move.
    pub fn after(&self, cell: Cell) -> Board {
        let mut next = self.clone();
        next.play(cell);
        next
    }

    /// Puts a stone on an empty cell without using a turn.
    pub(crate) fn put(&mut self, cell: Cell, colour: Colour) {
        self.stones[usize::from(cell)] = Some(colour);
        self.stones_hash ^= scramble(2 * u64::from(cell) + colour as u64);
    }

    /// A Zobrist hash of the size, the stones and the turn.
    pub(crate) fn hash(&self) -> u64 {
        if self.to_move == Colour::Red { self.stones_hash } else { !self.stones_hash }
    }

    /// The cells that touch this one.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let Point { column, row } = self.point(cell);
        STEPS.into_iter().filter_map(move |(right, down)| {
            let next =
                Point { column: column.wrapping_add_signed(right), row: row.wrapping_add_signed(down) };
            (next.column < self.size && next.row < self.size).then(|| self.cell(next))
        })
    }

    /// The cells along one of a colour's two sides.
    pub(crate) fn side(&self, colour: Colour, side: usize) -> impl Iterator<Item = Cell> {
        let line = if side == 0 { 0 } else { self.size - 1 };
        (0..self.size).map(move |along| match colour {
            Colour::Red => self.cell(Point { column: along, row: line }),
            Colour::Blue => self.cell(Point { column: line, row: along }),
        })
    }

    /// For each cell, whether it holds a stone of this colour that a chain joins to that side.
    pub fn joined_to_side(&self, colour: Colour, side: usize) -> Vec<bool> {
        let mut joined = vec![false; self.stones.len()];
        let mut pending: Vec<Cell> = self.side(colour, side).collect();
        while let Some(cell) = pending.pop() {
            if self.stone(cell) == Some(colour) && !std::mem::replace(&mut joined[usize::from(cell)], true) {
                pending.extend(self.neighbours(cell));
            }
        }
        joined
    }

    /// The colour that has joined its sides, if one has.
    pub fn winner(&self) -> Option<Colour> {
        let is_on_side = |colour, side| self.side(colour, side).any(|cell| self.stone(cell) == Some(colour));
        [Colour::Red, Colour::Blue].into_iter().find(|&colour| {
            if !is_on_side(colour, 0) || !is_on_side(colour, 1) {
                return false;
            }
            let joined = self.joined_to_side(colour, 0);
            self.side(colour, 1).any(|cell| joined[usize::from(cell)])
        })
    }
}

/// The output function of SplitMix64, which stands in for a table of random numbers.
fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
