//! The only way from a written position to a [`Board`], and the way back.

use std::num::NonZeroU8;

use super::array::starting_pieces;
use super::board::Square;
use super::{Board, BoardSize, Cell, CellSet};
use crate::error::quote;
use crate::{Army, ArmyPosition, ChexsPosition, Piece, Reason, Seat, SetupError};

impl Board {
    /// The starting array.
    pub(super) fn start(players: u8) -> Result<Board, SetupError> {
        let size = BoardSize::of(players)
            .ok_or_else(|| SetupError(format!("Chexs is for 2 to 6 players, not {players}")))?;
        let mut board = Board::empty(size.geometry(), players);
        for army in (0..players).map(Army) {
            board.armies[army.index()].owner = Some(Seat(army.0));
            for (cell, piece) in starting_pieces(board.geometry, board.forward(army)) {
                board.put(cell, Square::new(army, piece, piece == Piece::Pawn));
            }
        }
        Ok(board)
    }

    /// Checks a setup, corrects its checks and contests, and begins the first turn.
    pub(super) fn load(setup: &ChexsPosition) -> Result<Board, SetupError> {
        let count = setup.armies.len();
        let seats = u8::try_from(count).unwrap_or(u8::MAX);
        let size = BoardSize::of(seats)
            .ok_or_else(|| SetupError(format!("a setup has 2 to 6 armies, not {count}")))?;
        let mut board = Board::empty(size.geometry(), seats);
        board.mover = board.known_seat("turn", setup.turn.unwrap_or_default()).map_err(SetupError)?;
        board.quiet = setup.quiet;
        for (army, written) in (0..seats).map(Army).zip(&setup.armies) {
            board
                .load_army(army, written)
                .map_err(|fault| SetupError(format!("army {army} ({}): {fault}", army.colour())))?;
        }
        let (owners, others): (Vec<_>, Vec<_>) =
            (0..seats).map(Seat).partition(|&seat| !board.armies_of(seat, |_| true).is_empty());
        for seat in others {
            board.ranks[seat.index()] = NonZeroU8::new(owners.len() as u8 + 1);
        }
        board.review_checks();
        match owners.len() {
            0 => return Err(SetupError("no army has an owner".into())),
            1 => board.end = Some(Reason::Mate),
            _ => board.begin_turn(),
        }
        Ok(board)
    }

    fn load_army(&mut self, army: Army, written: &ArmyPosition) -> Result<(), String> {
        let owner = written.owner.map(|seat| self.known_seat("owner", seat)).transpose()?;
        match (written.pieces.values().filter(|&&piece| piece == Piece::King).count(), owner) {
            (1, Some(_)) | (0, None) => {}
            (kings, Some(_)) => return Err(format!("an army with an owner has one king, not {kings}")),
            (_, None) => return Err("an army with no owner is abandoned, and has no king".into()),
        }
        for (name, &piece) in &written.pieces {
            let cell = self.known_cell(name)?;
            if self.square(cell).is_some() {
                return Err(format!("two pieces stand on {}", self.geometry.name(cell)));
            }
            self.put(cell, Square::new(army, piece, false));
        }
        let checked_by = written
            .checked_by
            .iter()
            .map(|&seat| self.known_seat("checked_by", seat))
            .collect::<Result<_, _>>()?;
        let state = &mut self.armies[army.index()];
        (state.owner, state.checked_by, state.contested) = (owner, checked_by, written.contested);
        self.load_pawn_rights(army, written)
    }

    fn load_pawn_rights(&mut self, army: Army, written: &ArmyPosition) -> Result<(), String> {
        let (geometry, forward) = (self.geometry, self.forward(army));
        let homes = starting_pieces(geometry, forward).filter(|&(_, piece)| piece == Piece::Pawn);
        let homes: CellSet = homes.map(|(cell, _)| cell).collect();
        for name in &written.unmoved {
            let cell = self.own_pawn("unmoved", army, name)?;
            if !homes.contains(cell) {
                return Err(format!(
                    "unmoved has {}, where no pawn of this army starts",
                    geometry.name(cell)
                ));
            }
            self.lift(cell);
            self.put(cell, Square::new(army, Piece::Pawn, true));
        }
        if let Some(name) = &written.double_stepped {
            let cell = self.own_pawn("double_stepped", army, name)?;
            let two_ahead = |home| geometry.step(geometry.step(home, forward)?, forward);
            if !homes.into_iter().any(|home| two_ahead(home) == Some(cell)) {
                return Err(format!(
                    "double_stepped has {}, where no double step lands",
                    geometry.name(cell)
                ));
            }
            if written.owner.is_none() {
                return Err(
                    "double_stepped must be null, as an abandoned pawn cannot be taken en passant".into()
                );
            }
            self.armies[army.index()].double_stepped = Some(cell);
        }
        Ok(())
    }

    fn own_pawn(&self, field: &str, army: Army, name: &str) -> Result<Cell, String> {
        let cell = self.known_cell(name)?;
        if self.piece_at(cell) != Some((army, Piece::Pawn)) {
            return Err(format!("{field} has {}, where this army has no pawn", self.geometry.name(cell)));
        }
        Ok(cell)
    }

    fn known_cell(&self, name: &str) -> Result<Cell, String> {
        self.geometry
            .parse(name)
            .ok_or_else(|| format!("the board for {} armies has no cell {}", self.seats(), quote(name)))
    }

    fn known_seat(&self, field: &str, seat: Seat) -> Result<Seat, String> {
        if seat.0 >= self.seats() {
            return Err(format!("{field} has seat {seat}, but the seats are 0 to {}", self.seats() - 1));
        }
        Ok(seat)
    }

    pub(crate) fn position(&self) -> ChexsPosition {
        let name = |cell| self.geometry.name(cell).to_owned();
        let armies = self.all_armies().map(|(_, state)| {
            let squares = || state.cells.into_iter().filter_map(|cell| Some((cell, self.square(cell)?)));
            let mut unmoved = Vec::with_capacity(8);
            unmoved.extend(squares().filter(|(_, square)| square.is_unmoved()).map(|(cell, _)| name(cell)));
            unmoved.sort_unstable();
            ArmyPosition {
                owner: state.owner,
                pieces: squares().map(|(cell, square)| (name(cell), square.piece())).collect(),
                unmoved,
                double_stepped: state.double_stepped.map(name),
                checked_by: state.checked_by.iter().collect(),
                contested: state.contested,
            }
        });
        ChexsPosition { turn: self.turn(), quiet: self.quiet, armies: armies.collect() }
    }
}
