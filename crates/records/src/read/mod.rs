//! Finds the records in a file and hands each to the reader of its dialect.
//!
//! A dialect's reader is given the text from a record's start, and answers with how much it used. No
//! reader recurses, and none looks far beyond what it uses, so the work is linear in the input.

mod error;
mod hex;
mod json;
mod link;
mod list;
mod pgn;
mod replay;
mod sgf;
mod sgf_tree;
mod text;

use error::Fault;
pub use error::ReadError;

use crate::Record;

/// The largest input of [`read`].
pub const MAX_BYTES: usize = 1 << 30;
/// The most moves in one game.
pub const MAX_MOVES: usize = 20_000;
/// The deepest nesting of SGF variations.
pub const MAX_NESTING: usize = 1_000;

/// How many bytes a record took, and what it said.
type Reading = (usize, Result<Record, Fault>);

/// Reads the games in a file or a link's text: one item for each, in input order, parsed on demand.
///
/// The outer error is for input that is too large, is not text, or holds no record at all.
pub fn read(
    bytes: &[u8],
) -> Result<impl Iterator<Item = Result<Record, ReadError>> + Send + use<>, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::in_file(format!("the file is over {} MiB; split it", MAX_BYTES >> 20)));
    }
    let text = text::decode(bytes)?;
    let has_links = text.as_bytes().windows(link::LONGEST_HOST).any(link::starts);
    let mut games = Games { text, has_links, line: 1, ..Games::default() }.peekable();
    if games.peek().is_none() {
        return Err(ReadError::in_file(
            "no game found: expected SGF, a HexWorld or trmph link with its moves (links are never fetched), \
             a list of Hex moves, or Hexhall's own PGN or JSON",
        ));
    }
    Ok(games)
}

/// The dialects whose records begin with a mark of their own. A plain list has none.
#[derive(Clone, Copy)]
enum Mark {
    Sgf,
    Json,
    Pgn,
    Link,
}

/// The first mark in the first line of `text`, or else that line's length.
fn first_mark(text: &str) -> (usize, Option<Mark>) {
    for (at, byte) in text.bytes().enumerate() {
        let mark = match byte {
            b'\n' => return (at + 1, None),
            b'(' if sgf_tree::starts(&text[at..]) => Mark::Sgf,
            b'{' if json::starts(&text[at..]) => Mark::Json,
            b'[' if pgn::starts(&text[at..]) => Mark::Pgn,
            _ if link::starts(&text.as_bytes()[at..]) => Mark::Link,
            _ => continue,
        };
        return (at, Some(mark));
    }
    (text.len(), None)
}

#[derive(Default)]
struct Games {
    text: String,
    has_links: bool,
    at: usize,
    line: usize,
    count: usize,
    /// Where the next record of each kind certainly begins, so that a damaged one cannot swallow it.
    /// Remembered, because many records may come before it.
    sgf_fence: usize,
    json_fence: usize,
    list_size: Option<Result<u8, Fault>>,
}

impl Iterator for Games {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let title = self.at;
        while self.at < self.text.len() {
            let (length, mark) = first_mark(&self.text[self.at..]);
            let (used, game) = match mark {
                Some(mark) if length == 0 => self.marked(mark),
                _ => match self.unmarked(title, length, mark.is_none()) {
                    Some(reading) => reading,
                    None => {
                        self.advance(length);
                        continue;
                    }
                },
            };
            self.count += 1;
            let game = game.map_err(|fault| ReadError::in_game(self.count, self.line, fault));
            self.advance(used);
            return Some(game);
        }
        None
    }
}

impl Games {
    fn advance(&mut self, length: usize) {
        self.line += self.text[self.at..][..length].bytes().filter(|byte| *byte == b'\n').count();
        self.at += length;
    }

    fn marked(&mut self, mark: Mark) -> Reading {
        match mark {
            Mark::Sgf => sgf::read(self.fenced_sgf()),
            Mark::Json => {
                if self.json_fence <= self.at {
                    self.json_fence = self.at + json::fence(&self.text[self.at..]);
                }
                json::read(&self.text[self.at..self.json_fence])
            }
            Mark::Pgn => pgn::read(&self.text[self.at..]),
            Mark::Link => link::read(&self.text[self.at..]),
        }
    }

    fn fenced_sgf(&mut self) -> &str {
        if self.sgf_fence <= self.at {
            self.sgf_fence = self.at + sgf_tree::fence(&self.text[self.at..]);
        }
        &self.text[self.at..self.sgf_fence]
    }

    /// Text with no mark is a plain list, the remains of a record, or (`None`) a title to pass over.
    fn unmarked(&mut self, title: usize, length: usize, whole_line: bool) -> Option<Reading> {
        let text = &self.text[self.at..][..length];
        let headless = |dialect| Err(Fault::new(format!("this looks like {dialect} whose start is missing")));
        if [";B[", ";W[", "]SZ["].iter().any(|part| text::find(text, part).is_some()) {
            Some((self.fenced_sgf().len(), headless("SGF")))
        } else if ["\"moves\":", "\"position\":", "\"move_times\":"].iter().any(|part| text.contains(part)) {
            Some((text::first_line(&self.text[self.at..]).len(), headless("JSON")))
        } else if !whole_line {
            None
        } else if self.has_links && text::starts_with(text.trim_start(), "http") {
            Some((length, Err(Fault::new("only HexWorld and trmph links hold a game; none is ever fetched"))))
        } else {
            list::starts(text)
                .then(|| list::read(&self.text[title..self.at], &self.text[self.at..], &mut self.list_size))
        }
    }
}
