//! Legal moves, found without making them.
//!
//! Only a king, a pinned piece or an en passant capture can put a safe king in check, so with no
//! check on the board every other move is legal as it stands. The rest are tested on bit sets.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::array::OFFICERS;
use super::board::{ArmyState, Few, Square};
use super::geometry::{DIAGONALS, EDGES};
use super::{Board, Cell, CellSet, Step};
use crate::{Army, Piece};

impl Board {
    /// Visits every legal move; none once the game is over.
    #[inline]
    pub fn each_legal(&self, mut visit: impl FnMut(Step)) {
        if self.end.is_none() {
            let _ = Mover::new(self).legal(&mut |step| {
                visit(step);
                Continue(())
            });
        }
    }

    /// The cell of the piece that a move would capture.
    #[inline]
    pub fn victim(&self, step: Step) -> Option<Cell> {
        let mover = self.square(step.from).filter(|_| step.from != step.to)?;
        match self.square(step.to) {
            Some(_) => Some(step.to),
            None if mover.piece() != Piece::Pawn => None,
            None if !self.pawn_targets(step.from, self.forward(mover.army())).contains(&Some(step.to)) => {
                None
            }
            None => self.pawn_that_crossed(step.to),
        }
    }

    /// The rival pawn that can be taken en passant on this cell.
    fn pawn_that_crossed(&self, cell: Cell) -> Option<Cell> {
        let mut rivals = self.all_armies().filter(|(_, army)| army.owner != Some(self.mover));
        rivals.find_map(|(_, army)| {
            army.double_stepped.filter(|&pawn| self.geometry.step(cell, army.corner) == Some(pawn))
        })
    }

    /// What the army has lost, and so may promote to.
    pub(super) fn promotions(&self, army: Army) -> impl Iterator<Item = Piece> {
        let lost = move |&(piece, full): &(Piece, u32)| (self.cells(army) & self.pieces(piece)).len() < full;
        OFFICERS.into_iter().filter(lost).map(|(piece, _)| piece)
    }
}

/// What the seat on turn needs to know in order to move.
pub(super) struct Mover<'a> {
    board: &'a Board,
    armies: Few,
    /// Those of its armies that are in check.
    pub checked: Few,
    hostile: CellSet,
    /// The pieces that it may capture, except that an army never captures its own.
    prey: CellSet,
    /// Its kings and pinned pieces.
    delicate: CellSet,
    /// The empty cells on which its pawns may capture en passant.
    crossed: CellSet,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(board: &'a Board) -> Mover<'a> {
        let (mut armies, mut checked) = (Few::default(), Few::default());
        let (mut sheltered, mut crossed) = (board.pieces(Piece::King), CellSet::EMPTY);
        let (hostile, mut delicate) = (board.hostile_to(board.mover), board.pieces(Piece::King));
        for (army, state) in board.all_armies() {
            if state.owner == Some(board.mover) {
                armies.insert(army.0);
                if state.in_check() {
                    checked.insert(army.0);
                }
                if !state.contested {
                    sheltered = sheltered | state.cells;
                }
                if let Some(king) = state.king {
                    board.find_shields(king, hostile, &mut delicate);
                }
            } else if let Some(pawn) = state.double_stepped
                && let Some(behind) = board.geometry.step(pawn, (state.corner + 3) % 6)
                && board.square(behind).is_none()
            {
                crossed.insert(behind);
            }
        }
        Mover { board, armies, checked, hostile, prey: board.occupied - sheltered, delicate, crossed }
    }

    pub fn has_legal(&self) -> bool {
        self.legal(&mut |_| Break(())).is_break()
    }

    /// Those of the armies that no allowed move frees.
    pub fn beyond_rescue(&self, mut armies: Few) -> Few {
        let _ = self.rescues(&mut |_, freed| {
            armies = armies.without(freed);
            if armies.is_empty() { Break(()) } else { Continue(()) }
        });
        armies
    }

    #[inline]
    fn legal(&self, visit: &mut impl FnMut(Step) -> ControlFlow<()>) -> ControlFlow<()> {
        if !self.checked.is_empty() {
            let mut must_rescue = false;
            self.rescues(&mut |step, _| {
                must_rescue = true;
                visit(step)
            })?;
            if must_rescue {
                return Continue(());
            }
        }
        // A contested army moves only to free its king, and here no move does.
        for army in self.armies.armies().filter(|&army| !self.board.army(army).contested) {
            for from in self.board.cells(army) {
                if self.is_delicate(from) {
                    self.allowed(from, CellSet::ALL, &mut |step, _| visit(step))?;
                } else {
                    self.candidates(from, visit)?;
                }
            }
        }
        Continue(())
    }

    /// Visits each allowed move that frees a king, with the armies that it frees.
    pub fn rescues(&self, visit: &mut dyn FnMut(Step, Few) -> ControlFlow<()>) -> ControlFlow<()> {
        let remedies = self.remedies();
        let mut if_freeing =
            |step, freed: Few| if freed.is_empty() { Continue(()) } else { visit(step, freed) };
        for army in self.armies.armies() {
            let state = self.board.army(army);
            for from in state.cells {
                let flees = state.king == Some(from) && state.in_check();
                self.allowed(from, if flees { CellSet::ALL } else { remedies }, &mut if_freeing)?;
            }
        }
        Continue(())
    }

    /// The cells on which a piece might capture or block a checker.
    fn remedies(&self) -> CellSet {
        let mut cells = self.crossed;
        for king in self.checked.armies().filter_map(|army| self.board.king(army)) {
            for checker in self.board.attackers(king, self.hostile) {
                cells.insert(checker);
                self.board.geometry.between(king, checker).for_each(|cell| cells.insert(cell));
            }
        }
        cells
    }

    /// Whether some move of the piece might expose a king.
    #[inline]
    fn is_delicate(&self, from: Cell) -> bool {
        let may_take_in_passing = || {
            self.board.pieces(Piece::Pawn).contains(from)
                && !(self.board.geometry.reach(from).king & self.crossed).is_empty()
        };
        self.delicate.contains(from) || may_take_in_passing()
    }

    /// Visits the piece's allowed moves onto the given cells, with the armies that each frees.
    fn allowed(
        &self,
        from: Cell,
        onto: CellSet,
        visit: &mut dyn FnMut(Step, Few) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.candidates(from, &mut |step| match onto.contains(step.to).then(|| self.judge(step)) {
            Some(Ok(freed)) => visit(step, freed),
            _ => Continue(()),
        })
    }

    /// The armies that a candidate move frees or, if it is not allowed, the army whose king forbids it.
    pub fn judge(&self, step: Step) -> Result<Few, Army> {
        let (mut occupied, mut hostile) = (self.board.occupied, self.hostile);
        if let Some(victim) = self.board.victim(step) {
            occupied.remove(victim);
            hostile.remove(victim);
        }
        occupied.remove(step.from);
        occupied.insert(step.to);
        let mut freed = Few::default();
        for army in self.armies.armies() {
            let state: &ArmyState = self.board.army(army);
            let king = state.king.map(|king| if king == step.from { step.to } else { king });
            let attacked =
                king.is_some_and(|king| !self.board.attackers_past(king, hostile, &occupied).is_empty());
            if attacked && (!state.in_check() || state.contested && state.cells.contains(step.from)) {
                return Err(army);
            }
            if !attacked && state.in_check() {
                freed.insert(army.0);
            }
        }
        Ok(freed)
    }

    /// Visits the moves that the piece could make if kings did not matter.
    #[inline]
    pub fn candidates(&self, from: Cell, visit: &mut impl FnMut(Step) -> ControlFlow<()>) -> ControlFlow<()> {
        let Some(square) = self.board.square(from) else { return Continue(()) };
        let reach = self.board.geometry.reach(from);
        let leaps = match square.piece() {
            Piece::Pawn => return self.pawn_moves(from, square, visit),
            Piece::Rook => return self.slides(from, square.army(), EDGES, visit),
            Piece::Bishop => return self.slides(from, square.army(), DIAGONALS, visit),
            Piece::Queen => return self.slides(from, square.army(), EDGES.start..DIAGONALS.end, visit),
            Piece::King => reach.king,
            Piece::Knight => reach.knight,
        };
        for to in leaps - (self.board.occupied - self.prey) - self.board.cells(square.army()) {
            visit(Step { from, to, promotion: None })?;
        }
        Continue(())
    }

    #[inline]
    fn slides(
        &self,
        from: Cell,
        army: Army,
        directions: Range<u8>,
        visit: &mut impl FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for direction in directions {
            let mut here = from;
            while let Some(to) = self.board.geometry.step(here, direction) {
                let blocked = self.board.square(to).is_some();
                if !blocked || self.may_capture(army, to) {
                    visit(Step { from, to, promotion: None })?;
                }
                if blocked {
                    break;
                }
                here = to;
            }
        }
        Continue(())
    }

    #[inline]
    fn pawn_moves(
        &self,
        from: Cell,
        pawn: Square,
        visit: &mut impl FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (board, army) = (self.board, pawn.army());
        let forward = board.forward(army);
        match board.geometry.step(from, forward) {
            Some(ahead) if board.square(ahead).is_none() => {
                self.pawn_lands(from, ahead, army, visit)?;
                if pawn.is_unmoved()
                    && let Some(to) = board.geometry.step(ahead, forward)
                    && board.square(to).is_none()
                {
                    visit(Step { from, to, promotion: None })?;
                }
            }
            Some(_) => {}
            None => self.pawn_lands(from, from, army, visit)?,
        }
        for to in board.pawn_targets(from, forward) {
            if let Some(to) = to
                && (self.may_capture(army, to) || self.crossed.contains(to))
            {
                self.pawn_lands(from, to, army, visit)?;
            }
        }
        Continue(())
    }

    /// Visits a pawn's move, once for each promotion if it must promote.
    #[inline]
    fn pawn_lands(
        &self,
        from: Cell,
        to: Cell,
        army: Army,
        visit: &mut impl FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stays_a_pawn = from != to;
        if self.board.geometry.step(to, self.board.forward(army)).is_none() {
            for piece in self.board.promotions(army) {
                stays_a_pawn = false;
                visit(Step { from, to, promotion: Some(piece) })?;
            }
        }
        if stays_a_pawn { visit(Step { from, to, promotion: None }) } else { Continue(()) }
    }

    #[inline]
    fn may_capture(&self, army: Army, cell: Cell) -> bool {
        self.prey.contains(cell) && !self.board.army(army).cells.contains(cell)
    }
}
