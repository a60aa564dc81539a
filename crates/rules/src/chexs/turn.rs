//! The course of a turn: the move, handovers, skips, departures and draws.

use std::num::NonZeroU8;

use super::board::{ArmyState, Few, Square};
use super::movegen::Mover;
use super::{Board, CellSet, Step};
use crate::{Army, Piece, Reason, Seat};

/// Quiet moves for each seat left that draw the game.
const QUIET_MOVES_A_SEAT: u16 = 50;

impl Board {
    /// Plays a legal move, and goes on until a seat must choose or the game ends. Repetition is left
    /// to whoever remembers the earlier positions.
    pub fn play(&mut self, step: Step) {
        self.shift(step);
        self.lose_endangered();
        if self.end.is_none() {
            self.pass_turn();
            self.begin_turn();
        }
    }

    /// Gives the turn to a seat that is in, as if those before it had passed. No rule allows this: it
    /// lets a search ask what one rival could do.
    pub fn skip_to(&mut self, seat: Seat) {
        self.mover = seat;
        self.begin_turn();
    }

    /// The armies that a legal move would lose.
    pub(crate) fn losses(&self, step: Step) -> Vec<Army> {
        if !self.mover_is_checked() {
            return Vec::new();
        }
        let mut after = self.clone();
        after.shift(step);
        after.lose_endangered();
        let kept = after.armies_of(self.mover, |_| true);
        self.armies_of(self.mover, |_| true).without(kept).armies().collect()
    }

    /// Without a check no legal move can lose an army.
    pub(super) fn mover_is_checked(&self) -> bool {
        !self.armies_of(self.mover, ArmyState::in_check).is_empty()
    }

    /// Takes a seat that is in out of the game.
    pub(super) fn leave(&mut self, seat: Seat, reason: Reason) {
        if self.seats_left() == 2 {
            return self.knock_out(seat, reason);
        }
        loop {
            let checked = self.armies_of(seat, ArmyState::in_check);
            if checked.is_empty() {
                break;
            }
            self.hand_over(checked);
        }
        for army in self.armies_of(seat, |_| true).armies() {
            if let Some(king) = self.king(army) {
                self.lift(king);
            }
            let state = &mut self.armies[army.index()];
            (state.owner, state.double_stepped) = (None, None);
        }
        self.knock_out(seat, reason);
        self.quiet = 0;
        self.review_checks();
        self.begin_turn();
    }

    /// Draws by repetition, unless an earlier rule has ended the game or a mate may be pending.
    pub(super) fn draw_by_repetition(&mut self) {
        if matches!(self.end, None | Some(Reason::NoProgress)) && !self.mate_may_be_pending() {
            self.end = Some(Reason::Repetition);
        }
    }

    /// Judges mates and skips seats, until the seat on turn has a move or the game ends.
    pub(super) fn begin_turn(&mut self) {
        let mut skipped = 0;
        loop {
            for army in self.armies.iter_mut().filter(|army| army.owner == Some(self.mover)) {
                army.double_stepped = None;
            }
            self.judge_mates();
            if self.end.is_some() {
                return;
            }
            if self.is_in(self.mover) {
                if Mover::new(self).has_legal() {
                    return self.judge_draws();
                }
                skipped += 1;
                if self.seats_left() == 2 || skipped >= self.seats_left() {
                    self.end = Some(Reason::Stalemate);
                    return;
                }
            }
            self.pass_turn();
        }
    }

    fn judge_mates(&mut self) {
        loop {
            let endangered = self.armies_of(self.mover, ArmyState::in_danger);
            if endangered.is_empty() {
                return;
            }
            let mated = Mover::new(self).beyond_rescue(endangered);
            if mated.is_empty() {
                return;
            }
            self.lose(mated);
        }
    }

    fn judge_draws(&mut self) {
        let owned = self.all_armies().filter(|(_, army)| army.owner.is_some());
        let owned = owned.fold(CellSet::EMPTY, |cells, (_, army)| cells | army.cells);
        if owned == self.pieces(Piece::King) {
            self.end = Some(Reason::BareKings);
        } else if self.quiet >= QUIET_MOVES_A_SEAT * u16::from(self.seats_left())
            && !self.mate_may_be_pending()
        {
            self.end = Some(Reason::NoProgress);
        }
    }

    fn mate_may_be_pending(&self) -> bool {
        self.all_armies().any(|(_, army)| army.in_danger() && army.owner != Some(self.mover))
    }

    /// Moves the piece, and nothing more.
    fn shift(&mut self, step: Step) {
        let victim = self.victim(step).and_then(|cell| self.lift(cell));
        let Some(square) = self.lift(step.from) else { return };
        self.put(step.to, Square::new(square.army(), step.promotion.unwrap_or(square.piece()), false));
        let is_pawn = square.piece() == Piece::Pawn;
        if is_pawn && self.geometry.distance(step.from, step.to) == 2 {
            self.armies[square.army().index()].double_stepped = Some(step.to);
        }
        self.quiet = if is_pawn || victim.is_some() { 0 } else { self.quiet.saturating_add(1) };
        self.review_checks();
    }

    /// Hands over the armies that a move left in check, then those that they check, and so on.
    fn lose_endangered(&mut self) {
        loop {
            let lost = self.armies_of(self.mover, ArmyState::in_danger);
            if lost.is_empty() {
                return;
            }
            self.lose(lost);
        }
    }

    /// The mover loses armies, and is out if they were the last.
    fn lose(&mut self, armies: Few) {
        self.hand_over(armies);
        if self.armies_of(self.mover, |_| true).is_empty() {
            self.knock_out(self.mover, Reason::Mate);
        }
    }

    /// Gives each army, all at once, to the seat that has checked it longest.
    fn hand_over(&mut self, armies: Few) {
        for army in armies.armies() {
            let state = &mut self.armies[army.index()];
            state.owner = state.checked_by.iter().next();
            state.double_stepped = None;
            // The review ends the contest at once unless a rival still checks the king.
            state.contested = true;
        }
        self.quiet = 0;
        self.review_checks();
    }

    fn knock_out(&mut self, seat: Seat, reason: Reason) {
        self.ranks[seat.index()] = NonZeroU8::new(self.seats_left());
        if self.seats_left() == 1 {
            self.end = Some(reason);
        }
    }

    fn pass_turn(&mut self) {
        self.mover = Seat(if self.mover.0 + 1 == self.seats() { 0 } else { self.mover.0 + 1 });
    }

    fn seats_left(&self) -> u8 {
        self.seats_in().count() as u8
    }
}
