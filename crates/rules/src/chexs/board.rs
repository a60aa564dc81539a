//! A whole Chexs position, stored for speed: each piece is both in a table of cells and in bit sets.

use std::num::NonZeroU8;

use super::{Cell, CellSet, Geometry, MOST_ARMIES, corners};
use crate::{Army, Outcome, Piece, Reason, Seat};

/// A Chexs position. It owns no heap memory, so a search clones it in place of undoing moves.
#[derive(Debug, Clone)]
pub struct Board {
    pub(super) geometry: &'static Geometry,
    squares: [Option<Square>; 256],
    pub(super) occupied: CellSet,
    by_piece: [CellSet; 6],
    pub(super) armies: [ArmyState; MOST_ARMIES],
    /// The pieces' share of [`Board::key`].
    pieces_key: u64,
    seats: u8,
    /// The place of each seat that is out.
    pub(super) ranks: [Option<NonZeroU8>; MOST_ARMIES],
    pub(super) mover: Seat,
    pub(super) quiet: u16,
    pub(super) end: Option<Reason>,
}

/// A piece, its army and whether it is an unmoved pawn, in one byte.
#[derive(Debug, Clone, Copy)]
pub(super) struct Square(NonZeroU8);

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ArmyState {
    pub cells: CellSet,
    pub owner: Option<Seat>,
    pub king: Option<Cell>,
    /// Its corner, which is also the direction in which its pawns walk.
    pub corner: u8,
    pub double_stepped: Option<Cell>,
    pub checked_by: Checkers,
    pub contested: bool,
}

/// The seats that check a king, the oldest check first: four bits a seat, holding its number plus one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Checkers(u32);

/// A set of armies or of seats, by number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Few(u8);

impl Board {
    pub(super) fn empty(geometry: &'static Geometry, seats: u8) -> Board {
        let mut armies = [ArmyState::default(); MOST_ARMIES];
        for (army, &corner) in armies.iter_mut().zip(corners(seats)) {
            army.corner = corner;
        }
        Board {
            geometry,
            squares: [None; 256],
            occupied: CellSet::EMPTY,
            by_piece: [CellSet::EMPTY; 6],
            armies,
            pieces_key: 0,
            seats,
            ranks: [None; MOST_ARMIES],
            mover: Seat(0),
            quiet: 0,
            end: None,
        }
    }

    /// The board's shape.
    #[inline]
    pub fn geometry(&self) -> &'static Geometry {
        self.geometry
    }

    /// How many seats, and so armies, the game started with.
    #[inline]
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// The seat to move, unless the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.end.is_none().then_some(self.mover)
    }

    /// Moves since the last capture, pawn move, handover or departure.
    #[inline]
    pub fn quiet(&self) -> u16 {
        self.quiet
    }

    /// Whether the seat is still playing.
    #[inline]
    pub fn is_in(&self, seat: Seat) -> bool {
        seat.0 < self.seats && self.ranks[seat.index()].is_none()
    }

    /// The seats that are still playing.
    #[inline]
    pub fn seats_in(&self) -> impl Iterator<Item = Seat> {
        (0..self.seats).map(Seat).filter(|&seat| self.is_in(seat))
    }

    /// The army and kind of the piece on a cell.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<(Army, Piece)> {
        self.square(cell).map(|square| (square.army(), square.piece()))
    }

    /// Where an army's pieces stand.
    #[inline]
    pub fn cells(&self, army: Army) -> CellSet {
        self.army(army).cells
    }

    /// Where the pieces of one kind stand, whoever's they are.
    #[inline]
    pub fn pieces(&self, piece: Piece) -> CellSet {
        self.by_piece[piece as usize]
    }

    /// The army's owner, unless it is abandoned.
    #[inline]
    pub fn owner(&self, army: Army) -> Option<Seat> {
        self.army(army).owner
    }

    /// Where the army's king stands, unless it is abandoned.
    #[inline]
    pub fn king(&self, army: Army) -> Option<Cell> {
        self.army(army).king
    }

    /// The direction in which the army's pawns walk, for [`Geometry::step`].
    #[inline]
    pub fn forward(&self, army: Army) -> u8 {
        self.army(army).corner
    }

    /// Whether a king of the seat is in check and not sheltered by a contest.
    #[inline]
    pub fn in_danger(&self, seat: Seat) -> bool {
        !self.armies_of(seat, ArmyState::in_danger).is_empty()
    }

    /// A hash of all that the repetition rule compares.
    #[inline]
    pub fn key(&self) -> u64 {
        self.all_armies().fold(
            self.pieces_key ^ mix(1 << 20 | u64::from(self.mover.0)),
            |key, (army, state)| {
                let owner = state.owner.map_or(u8::MAX, |seat| seat.0);
                let pawn = state.double_stepped.map_or(u8::MAX, |cell| cell.0);
                let facts = u32::from_be_bytes([army.0 + 1, owner, pawn, state.contested.into()]);
                key ^ mix(u64::from(facts) << 32 | u64::from(state.checked_by.0))
            },
        )
    }

    /// The winner, if the game is over and not drawn.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        let won = matches!(self.end, Some(Reason::Mate | Reason::Resignation | Reason::Timeout));
        if won { self.seats_in().next() } else { None }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.end.map(|reason| self.standings(reason, self.winner()))
    }

    /// A result in which every seat that is still in ranks first.
    pub(crate) fn standings(&self, reason: Reason, winner: Option<Seat>) -> Outcome {
        let ranks =
            self.ranks[..self.seats.into()].iter().map(|rank| rank.map_or(1, NonZeroU8::get)).collect();
        Outcome { reason, winner, ranks, path: None }
    }

    #[inline]
    pub(super) fn square(&self, cell: Cell) -> Option<Square> {
        self.squares[cell.index()]
    }

    #[inline]
    pub(super) fn army(&self, army: Army) -> &ArmyState {
        &self.armies[army.index()]
    }

    #[inline]
    pub(super) fn all_armies(&self) -> impl Iterator<Item = (Army, &ArmyState)> {
        self.armies[..self.seats.into()].iter().enumerate().map(|(n, state)| (Army(n as u8), state))
    }

    /// The seat's armies that pass a test.
    #[inline]
    pub(super) fn armies_of(&self, seat: Seat, test: impl Fn(&ArmyState) -> bool) -> Few {
        self.all_armies()
            .filter(|(_, state)| state.owner == Some(seat) && test(state))
            .map(|(army, _)| army.0)
            .collect()
    }

    /// Puts a piece on an empty cell.
    #[inline]
    pub(super) fn put(&mut self, cell: Cell, square: Square) {
        let army = &mut self.armies[square.army().index()];
        army.cells.insert(cell);
        if square.piece() == Piece::King {
            army.king = Some(cell);
        }
        self.by_piece[square.piece() as usize].insert(cell);
        self.occupied.insert(cell);
        self.squares[cell.index()] = Some(square);
        self.pieces_key ^= square.key(cell);
    }

    /// Takes off whatever stands on a cell.
    #[inline]
    pub(super) fn lift(&mut self, cell: Cell) -> Option<Square> {
        let square = self.squares[cell.index()].take()?;
        let army = &mut self.armies[square.army().index()];
        army.cells.remove(cell);
        army.king.take_if(|king| *king == cell);
        army.double_stepped.take_if(|pawn| *pawn == cell);
        self.by_piece[square.piece() as usize].remove(cell);
        self.occupied.remove(cell);
        self.pieces_key ^= square.key(cell);
        Some(square)
    }
}

impl Square {
    #[inline]
    pub fn new(army: Army, piece: Piece, unmoved: bool) -> Square {
        const PRESENT: NonZeroU8 = NonZeroU8::new(1 << 7).unwrap();
        Square(PRESENT | u8::from(unmoved) << 6 | army.0 << 3 | piece as u8)
    }

    #[inline]
    pub fn army(self) -> Army {
        Army(self.0.get() >> 3 & 7)
    }

    #[inline]
    pub fn piece(self) -> Piece {
        Piece::ALL[usize::from(self.0.get() & 7).min(5)]
    }

    #[inline]
    pub fn is_unmoved(self) -> bool {
        self.0.get() >> 6 & 1 != 0
    }

    #[inline]
    fn key(self, cell: Cell) -> u64 {
        mix(u64::from(self.0.get()) << 8 | u64::from(cell.0))
    }
}

impl ArmyState {
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checked_by != Checkers::default()
    }

    #[inline]
    pub fn in_danger(&self) -> bool {
        self.in_check() && !self.contested
    }
}

impl Checkers {
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..MOST_ARMIES).map_while(move |n| ((self.0 >> (4 * n) & 15) as u8).checked_sub(1).map(Seat))
    }
}

impl FromIterator<Seat> for Checkers {
    /// Keeps the first mention of each seat.
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Checkers {
        seats.into_iter().fold(Checkers::default(), |list, seat| {
            if list.iter().any(|listed| listed == seat) {
                return list;
            }
            Checkers(list.0 | u32::from(seat.0 + 1) << (4 * list.iter().count()))
        })
    }
}

impl Few {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, number: u8) -> bool {
        self.0 >> number & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, number: u8) {
        self.0 |= 1 << number;
    }

    #[inline]
    pub fn without(self, others: Few) -> Few {
        Few(self.0 & !others.0)
    }

    #[inline]
    pub fn armies(mut self) -> impl Iterator<Item = Army> {
        std::iter::from_fn(move || {
            let lowest = NonZeroU8::new(self.0)?.trailing_zeros() as u8;
            self.0 &= self.0 - 1;
            Some(Army(lowest))
        })
    }
}

impl FromIterator<u8> for Few {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Few {
        Few(numbers.into_iter().fold(0, |set, number| set | 1 << number))
    }
}

/// SplitMix64's finalizer, which stands in for a table of random keys.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
