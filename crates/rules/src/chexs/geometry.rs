//! The two boards: names, coordinates, and tables of where each piece reaches.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Cell, CellSet};

const FILES: &str = "abcdefghiklmnopqr";

/// Stands for "off the board" in the tables.
const OFF: u8 = u8::MAX;

/// Direction n, for n under 6, is the edge step that leads away from corner n.
pub(super) const EDGES: Range<u8> = 0..6;
pub(super) const DIAGONALS: Range<u8> = 6..12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BoardSize {
    Small,
    Large,
}

impl BoardSize {
    pub fn of(armies: u8) -> Option<BoardSize> {
        match armies {
            2..=3 => Some(BoardSize::Small),
            4..=6 => Some(BoardSize::Large),
            _ => None,
        }
    }

    pub fn geometry(self) -> &'static Geometry {
        static SMALL: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(BoardSize::Small, 5));
        static LARGE: LazyLock<Geometry> = LazyLock::new(|| Geometry::new(BoardSize::Large, 8));
        match self {
            BoardSize::Small => &SMALL,
            BoardSize::Large => &LARGE,
        }
    }
}

/// The shape of a board.
pub struct Geometry {
    pub(super) size: BoardSize,
    radius: i8,
    names: Vec<String>,
    /// The lowest cell of each file.
    file_starts: Vec<u8>,
    // These have a row for every `u8`, so that a look-up needs no bounds check.
    axial: Box<[(i8, i8); 256]>,
    steps: Box<[[u8; 16]; 256]>,
    reach: Box<[Reach; 256]>,
    /// The direction from one cell to another, by `offset_index`.
    directions: Box<[u8; 64 * 64]>,
}

/// The cells that pieces reach from one cell of an empty board.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub king: CellSet,
    pub rook: CellSet,
    pub bishop: CellSet,
    pub knight: CellSet,
}

impl Geometry {
    fn new(size: BoardSize, radius: i8) -> Geometry {
        let mut geometry = Geometry {
            size,
            radius,
            names: Vec::new(),
            file_starts: Vec::new(),
            axial: Box::new([(0, 0); 256]),
            steps: Box::new([[OFF; 16]; 256]),
            reach: Box::new([Reach::default(); 256]),
            directions: Box::new([OFF; 64 * 64]),
        };
        for (q, file) in (-radius..=radius).zip(FILES.chars()) {
            geometry.file_starts.push(geometry.names.len() as u8);
            for rank in 0..=2 * radius - q.abs() {
                geometry.axial[geometry.names.len()] = (q, geometry.lowest_r(q) - rank);
                geometry.names.push(format!("{file}{}", rank + 1));
            }
        }
        for cell in geometry.cells() {
            geometry.chart(cell);
        }
        geometry
    }

    /// Fills in the tables for one cell.
    fn chart(&mut self, cell: Cell) {
        let (q, r) = self.axial(cell);
        let mut reach = Reach::default();
        for direction in EDGES.chain(DIAGONALS) {
            let is_edge = EDGES.contains(&direction);
            let (dq, dr) = Self::turned(if is_edge { (0, -1) } else { (1, -2) }, direction);
            let line: Vec<Cell> = (1..).map_while(|n| self.at((q + n * dq, r + n * dr))).collect();
            self.steps[cell.index()][usize::from(direction)] = line.first().map_or(OFF, |next| next.0);
            for &target in &line {
                let index = self.offset_index(cell, target);
                self.directions[index] = direction;
                if is_edge { reach.rook.insert(target) } else { reach.bishop.insert(target) }
            }
        }
        let around = |offset| EDGES.map(move |turns| Self::turned(offset, turns));
        let landing = |(dq, dr)| self.at((q + dq, r + dr));
        reach.king = around((0, -1)).filter_map(landing).collect();
        reach.knight = around((1, -3)).chain(around((-1, -2))).filter_map(landing).collect();
        self.reach[cell.index()] = reach;
    }

    /// Turns axial coordinates clockwise about the centre, by sixths of a circle.
    pub(super) fn turned(axial: (i8, i8), sixths: u8) -> (i8, i8) {
        (0..sixths).fold(axial, |(q, r), _| (-r, q + r))
    }

    /// Edge steps from the centre to the rim.
    pub fn radius(&self) -> i8 {
        self.radius
    }

    /// Every cell.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.names.len() as u8).map(Cell)
    }

    /// The cell's axial coordinates, q and r.
    #[inline]
    pub fn axial(&self, cell: Cell) -> (i8, i8) {
        self.axial[cell.index()]
    }

    /// The fewest edge steps between two cells.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> u8 {
        let ((q1, r1), (q2, r2)) = (self.axial(from), self.axial(to));
        let (q, r) = (q2 - q1, r2 - r1);
        q.unsigned_abs().max(r.unsigned_abs()).max((q + r).unsigned_abs())
    }

    /// The next cell in a direction, unless the board ends.
    #[inline]
    pub fn step(&self, cell: Cell, direction: u8) -> Option<Cell> {
        let next = self.steps[cell.index()][usize::from(direction % 16)];
        (next != OFF).then_some(Cell(next))
    }

    pub(crate) fn name(&self, cell: Cell) -> &str {
        &self.names[cell.index()]
    }

    /// Reads a name in either case.
    pub(super) fn parse(&self, name: &str) -> Option<Cell> {
        let (file, rank) = name.split_at_checked(1)?;
        let q = FILES.bytes().position(|letter| file.as_bytes().eq_ignore_ascii_case(&[letter]))? as i8
            - self.radius;
        let rank: i8 = rank.parse().ok().filter(|n| (1..=17).contains(n) && !rank.starts_with(['0', '+']))?;
        self.at((q, self.lowest_r(q) + 1 - rank))
    }

    pub(super) fn at(&self, (q, r): (i8, i8)) -> Option<Cell> {
        let inside = q.abs().max(r.abs()).max((q + r).abs()) <= self.radius;
        inside.then(|| Cell(self.file_starts[(q + self.radius) as usize] + (self.lowest_r(q) - r) as u8))
    }

    #[inline]
    pub(super) fn reach(&self, cell: Cell) -> &Reach {
        &self.reach[cell.index()]
    }

    /// The direction in which a slide from one cell meets the other, if one does.
    #[inline]
    pub(super) fn direction(&self, from: Cell, to: Cell) -> Option<u8> {
        Some(self.directions[self.offset_index(from, to)]).filter(|&direction| direction != OFF)
    }

    /// The cells that a slide passes over; none if the two are not in line.
    #[inline]
    pub(super) fn between(&self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let direction = self.direction(from, to);
        let mut here = from;
        std::iter::from_fn(move || {
            here = self.step(here, direction?).filter(|&next| next != to)?;
            Some(here)
        })
    }

    #[inline]
    fn offset_index(&self, from: Cell, to: Cell) -> usize {
        let ((q1, r1), (q2, r2)) = (self.axial(from), self.axial(to));
        ((q2 - q1) & 63) as usize * 64 + ((r2 - r1) & 63) as usize
    }

    fn lowest_r(&self, q: i8) -> i8 {
        self.radius.min(self.radius - q)
    }
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.size.fmt(f)
    }
}
