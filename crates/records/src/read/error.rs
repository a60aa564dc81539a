use std::fmt;

/// Why a file, or one game in it, could not be read. Games, lines and moves count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    /// The game's number and the line it starts on.
    place: Option<(usize, usize)>,
    fault: Fault,
}

impl ReadError {
    pub(super) fn in_file(cause: impl Into<String>) -> Self {
        Self { place: None, fault: Fault::new(cause) }
    }

    pub(super) fn in_game(game: usize, line: usize, fault: Fault) -> Self {
        Self { place: Some((game, line)), fault }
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
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fault {
    ply: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { ply: None, cause: cause.into() }
    }

    pub fn at(ply: usize, cause: impl Into<String>) -> Self {
        Self { ply: Some(ply), cause: cause.into() }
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
