//! A Chexs move and its notation.

use std::fmt::{self, Write};

use super::array::OFFICERS;
use super::{Cell, Geometry};
use crate::error::quote;
use crate::{MoveError, Piece};

/// A Chexs move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where the piece stands.
    pub from: Cell,
    /// Where it goes: the same cell when a waiting pawn promotes in place.
    pub to: Cell,
    /// What a pawn becomes.
    pub promotion: Option<Piece>,
}

impl Step {
    /// Reads trimmed, lower-case text.
    pub(crate) fn parse(geometry: &Geometry, text: &str) -> Result<Step, MoveError> {
        let unreadable = || {
            MoveError(format!(
                "{} is not a move: write two cells, like e2f5, or a5a6q to promote",
                quote(text)
            ))
        };
        let (from, rest) = split_cell(text).ok_or_else(unreadable)?;
        let (to, rest) = split_cell(without(rest, &['-', 'x'])).ok_or_else(unreadable)?;
        let promotion = match without(rest, &['=']) {
            "" if rest.is_empty() => None,
            letter => {
                let mut officers = OFFICERS.into_iter().map(|(piece, _)| piece);
                let named =
                    officers.find(|piece| letter.as_bytes().eq_ignore_ascii_case(&[piece.letter() as u8]));
                Some(named.ok_or_else(unreadable)?)
            }
        };
        let cell = |name| {
            geometry.parse(name).ok_or_else(|| MoveError(format!("this board has no cell {}", quote(name))))
        };
        Ok(Step { from: cell(from)?, to: cell(to)?, promotion })
    }

    pub(crate) fn write(self, geometry: &Geometry, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(geometry.name(self.from))?;
        f.write_str(geometry.name(self.to))?;
        self.promotion.map_or(Ok(()), |piece| f.write_char(piece.letter().to_ascii_lowercase()))
    }
}

/// Splits a letter and its digits off the front.
fn split_cell(text: &str) -> Option<(&str, &str)> {
    let after_file = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let digits = after_file.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| text.split_at(1 + digits))
}

/// The text without leading spaces and one optional mark.
fn without<'a>(text: &'a str, marks: &[char]) -> &'a str {
    let text = text.trim_start();
    text.strip_prefix(marks).unwrap_or(text).trim_start()
}
