use hexhall_protocol::rest::ExportedGame;
use hexhall_rules::Kind;

use super::{WriteError, csv, pgn, sgf};

/// A format for many games in one file: its [`header`](Self::header), and then each game's [`entry`](Self::entry).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bulk {
    /// An SGF collection.
    Sgf,
    /// PGN, with a blank line after each game.
    Pgn,
    /// A row for each game.
    Csv,
}

impl Bulk {
    /// The only kind of game that the format can hold, if it cannot hold all.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Sgf => Some(Kind::Hex),
            Self::Pgn => Some(Kind::Chexs),
            Self::Csv => None,
        }
    }

    /// What the file begins with, even if it has no games.
    pub fn header(self) -> String {
        if self == Self::Csv { csv::header() } else { String::new() }
    }

    /// One game's part of the file.
    pub fn entry(self, game: &ExportedGame) -> Result<String, WriteError> {
        match self {
            Self::Sgf => sgf(game),
            Self::Pgn => pgn(game).map(|text| text + "\n"),
            Self::Csv => Ok(csv::row(game)),
        }
    }
}
