use std::fmt;

use hexhall_protocol::rest::AnalysisRequest;

use crate::Record;

/// Why a file, or one game in it, could not be read. Games, lines and moves count from 1.
#[derive(Debug, Clone, PartialEq)]
pub struct ReadError {
    /// The game's number, and the line of the fault or else of the game's start.
    place: Option<(usize, usize)>,
    fault: Fault,
}

impl ReadError {
    /// For a record with set-up stones: moves and passes that lead to its position.
    pub fn position(&self) -> Option<&AnalysisRequest> {
        self.fault.position.as_deref()
    }

    /// For such a record, if it sets up only its start: the whole of it, and how many moves spell out the stones.
    pub(crate) fn study(&self) -> Option<&(Record, usize)> {
        self.fault.study.as_deref()
    }

    pub(super) fn in_file(cause: impl Into<String>) -> Self {
        Self { place: None, fault: Fault::new(cause) }
    }

    pub(super) fn in_game(game: usize, line: usize, fault: Fault) -> Self {
        Self { place: Some((game, line + fault.line.unwrap_or(0))), fault }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((game, line)) = self.place {
            write!(f, "game {game} (line {line})")?;
            if let Some(ply) = self.fault.ply {
                write!(f, ", move {}", ply + 1)?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&self.fault.cause)
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with a game, wherever it stands in its file.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Fault {
    ply: Option<usize>,
    /// Counted from 0 at the start of the text that the reader was given.
    line: Option<usize>,
    cause: String,
    position: Option<Box<AnalysisRequest>>,
    study: Option<Box<(Record, usize)>>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { ply: None, line: None, cause: cause.into(), position: None, study: None }
    }

    pub fn at(ply: usize, cause: impl Into<String>) -> Self {
        Self { ply: Some(ply), ..Self::new(cause) }
    }

    pub fn with_position(mut self, position: Option<AnalysisRequest>) -> Self {
        if position.is_some() {
            self.cause.push_str("; it opens on the analysis board, from the web client's import page");
        }
        Self { position: position.map(Box::new), ..self }
    }

    pub fn with_study(self, study: Option<(Record, usize)>) -> Self {
        Self { study: study.map(Box::new), ..self }
    }

    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// Places a fault that has no line yet.
    pub fn on_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Moves a fault that has a line down, as that many lines came before the reader's text.
    pub fn below(self, lines: usize) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    /// Adds advice to a fault in a move.
    pub fn advise(mut self, advice: &str) -> Self {
        if self.ply.is_some() {
            self.cause = format!("{} ({advice})", self.cause);
        }
        self
    }
}

/// Outside text, made fit for a message.
pub(super) fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, 24))
}

/// At most `most` characters of `text`, with the unprintable ones escaped.
pub(super) fn shorten(text: &str, most: usize) -> String {
    let mut short = String::new();
    for c in text.chars().take(most) {
        if c.is_ascii_graphic() { short.push(c) } else { short.extend(c.escape_debug()) }
    }
    if text.chars().nth(most).is_some() {
        short.push('…');
    }
    short
}
