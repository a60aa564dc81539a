//! Who attacks whom: checks, pins and contests.

use super::board::{Checkers, Few};
use super::{Board, Cell, CellSet};
use crate::{Piece, Seat};

impl Board {
    /// The pieces that other seats own. Abandoned pieces are not hostile, as they attack nothing.
    #[inline]
    pub fn hostile_to(&self, seat: Seat) -> CellSet {
        let rivals = self.all_armies().filter(|(_, state)| state.owner.is_some_and(|owner| owner != seat));
        rivals.fold(CellSet::EMPTY, |cells, (_, state)| cells | state.cells)
    }

    /// Those of the pieces `among` that attack a cell.
    #[inline]
    pub fn attackers(&self, target: Cell, among: CellSet) -> CellSet {
        self.attackers_past(target, among, &self.occupied)
    }

    /// The same, were just the `occupied` cells to block: this tests a move without making it.
    pub(super) fn attackers_past(&self, target: Cell, among: CellSet, occupied: &CellSet) -> CellSet {
        let reach = self.geometry.reach(target);
        let mut found =
            among & (reach.knight & self.pieces(Piece::Knight) | reach.king & self.pieces(Piece::King));
        for pawn in among & reach.king & self.pieces(Piece::Pawn) {
            let forward = self.square(pawn).map(|square| self.forward(square.army()));
            if forward.is_some_and(|forward| self.pawn_targets(pawn, forward).contains(&Some(target))) {
                found.insert(pawn);
            }
        }
        for slider in among & self.sliders_in_line(target) {
            if !self.geometry.between(target, slider).any(|cell| occupied.contains(cell)) {
                found.insert(slider);
            }
        }
        found
    }

    /// The cells to either side of a pawn's forward step.
    #[inline]
    pub(super) fn pawn_targets(&self, pawn: Cell, forward: u8) -> [Option<Cell>; 2] {
        let left = if forward == 0 { 5 } else { forward - 1 };
        let right = if forward == 5 { 0 } else { forward + 1 };
        [self.geometry.step(pawn, left), self.geometry.step(pawn, right)]
    }

    /// Adds to `shields` each piece that stands alone between the king and a hostile slider.
    #[inline]
    pub(super) fn find_shields(&self, king: Cell, hostile: CellSet, shields: &mut CellSet) {
        for slider in hostile & self.sliders_in_line(king) {
            let mut blockers =
                self.geometry.between(king, slider).filter(|&cell| self.square(cell).is_some());
            if let Some(first) = blockers.next()
                && blockers.next().is_none()
            {
                shields.insert(first);
            }
        }
    }

    /// The pieces that would slide to the cell on an empty board.
    #[inline]
    fn sliders_in_line(&self, cell: Cell) -> CellSet {
        let (reach, queens) = (self.geometry.reach(cell), self.pieces(Piece::Queen));
        reach.rook & (self.pieces(Piece::Rook) | queens)
            | reach.bishop & (self.pieces(Piece::Bishop) | queens)
    }

    /// Brings every `checked_by` up to date, and ends the contests whose conditions fail.
    pub(super) fn review_checks(&mut self) {
        let seats = self.seats();
        let mut any_contest = false;
        for index in 0..usize::from(seats) {
            let army = &self.armies[index];
            let (mut checked_by, mut contested) = (Checkers::default(), false);
            if let (Some(king), Some(owner)) = (army.king, army.owner) {
                let attackers = self.attackers(king, self.occupied - army.cells);
                if !attackers.is_empty() {
                    let owners: Few = self.owners_of(attackers).map(|seat| seat.0).collect();
                    let by_turn = (0..seats).map(|later| Seat((self.mover.0 + later) % seats));
                    let oldest_first = army.checked_by.iter().chain(by_turn);
                    checked_by =
                        oldest_first.filter(|&seat| seat != owner && owners.contains(seat.0)).collect();
                    contested =
                        army.contested && checked_by != Checkers::default() && owners.contains(owner.0);
                }
            }
            (self.armies[index].checked_by, self.armies[index].contested) = (checked_by, contested);
            any_contest |= contested;
        }
        if any_contest {
            self.end_unbacked_contests();
        }
    }

    fn owners_of(&self, pieces: CellSet) -> impl Iterator<Item = Seat> {
        pieces.into_iter().filter_map(|cell| self.owner(self.square(cell)?.army()))
    }

    /// A contest lasts only while the owner has an army that is not contested.
    fn end_unbacked_contests(&mut self) {
        for seat in (0..self.seats()).map(Seat) {
            if self.armies_of(seat, |army| !army.contested).is_empty() {
                for army in self.armies_of(seat, |_| true).armies() {
                    self.armies[army.index()].contested = false;
                }
            }
        }
    }
}
