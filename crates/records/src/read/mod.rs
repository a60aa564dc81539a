//! Finds the records in a file and hands each to the reader of its dialect.
//!
//! A dialect's reader is given the text from a record's start, and answers with how much it used. No
//! reader recurses, and none looks far beyond what it uses, so the work is linear in the input.

mod annotations;
mod date;
mod decode;
mod error;
mod hex;
mod json;
mod link;
mod list;
mod mark;
mod pgn;
mod replay;
mod setup;
mod sgf;
mod sgf_tree;
mod stones;
mod tags;
mod text;

use decode::Decoding;
use error::Fault;
pub use error::ReadError;
use list::Lists;
use mark::{Mark, Remains};
use tags::Tags;

use crate::Record;

/// The largest input of [`read`].
pub const MAX_BYTES: usize = 1 << 30;
/// The most moves in one game.
pub const MAX_MOVES: usize = 20_000;
/// The deepest nesting of SGF variations.
pub const MAX_NESTING: usize = 1_000;
/// The most variations in one game. Together they have at most [`MAX_MOVES`] moves.
pub const MAX_VARIATIONS: usize = 1_000;
/// The most bytes of comments in one game.
pub const MAX_COMMENT_BYTES: usize = 256 << 10;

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
    let (text, decoding) = decode::decode(bytes)?;
    let mut lists = Lists::default();
    lists.among_links = text.as_bytes().windows(link::LONGEST_HOST).any(link::starts);
    let games = Games { text, decoding, lists, at: 0, line: 1, count: 0, sgf_fence: 0, json_fence: 0 };
    let mut games = games.peekable();
    if games.peek().is_none() {
        return Err(ReadError::in_file(
            "no game found: expected SGF, a HexWorld or trmph link with its moves (links are never fetched), \
             a list of Hex moves, or Hexhall's own PGN or JSON",
        ));
    }
    Ok(games)
}

struct Games {
    text: String,
    decoding: Decoding,
    lists: Lists,
    at: usize,
    line: usize,
    count: usize,
    /// Where the next record of each kind certainly begins, so that a damaged one cannot swallow it.
    /// Remembered, because many records may come before it.
    sgf_fence: usize,
    json_fence: usize,
}

impl Iterator for Games {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (used, game) = match self.lists.read(&self.text[self.at..], None) {
            Ok(reading) => reading,
            Err(title) => {
                self.advance(title);
                (self.at < self.text.len()).then(|| self.other_dialect())?
            }
        };
        self.count += 1;
        let game = self.decoding.check(&self.text[self.at..][..used]).and(game);
        let game = game.map_err(|fault| ReadError::in_game(self.count, self.line, fault));
        self.advance(used);
        Some(game)
    }
}

impl Games {
    fn advance(&mut self, length: usize) {
        self.line += self.text[self.at..][..length].bytes().filter(|byte| *byte == b'\n').count();
        self.at += length;
    }

    /// Reads what the reader of plain lists has stopped at.
    fn other_dialect(&mut self) -> Reading {
        let rest = &self.text[self.at..];
        let (length, mark) = mark::first(rest);
        if let Some(mark) = mark.filter(|_| length == 0) {
            return self.marked(mark);
        }
        let headless = |dialect| Err(Fault::new(format!("this looks like {dialect} whose start is missing")));
        match mark::remains(&rest[..length], self.lists.among_links) {
            Some(Remains::Sgf) => (self.fenced_sgf().len(), headless("SGF")),
            Some(Remains::Json) => (text::first_line(rest).len(), headless("JSON")),
            Some(Remains::OtherLink) | None => {
                (length, Err(Fault::new("only HexWorld and trmph links hold a game; none is ever fetched")))
            }
        }
    }

    fn marked(&mut self, mark: Mark) -> Reading {
        match mark {
            Mark::Sgf => {
                let decoding = self.decoding;
                sgf::read(self.fenced_sgf(), decoding)
            }
            Mark::Json => {
                if self.json_fence <= self.at {
                    self.json_fence = self.at + json::fence(&self.text[self.at..]);
                }
                json::read(&self.text[self.at..self.json_fence])
            }
            Mark::Tags => self.tagged(),
            Mark::Link => link::read(&self.text[self.at..]),
        }
    }

    /// Under tags stands a game of Chexs, or a list of Hex moves.
    fn tagged(&mut self) -> Reading {
        let text = &self.text[self.at..];
        let (tags, moves) = Tags::read(text);
        let head = &text[..text.len() - moves.len()];
        let (used, game) = if tags.are_for_hex() {
            let no_moves =
                |used| (used, Err(Fault::new("the record is cut short: no Hex moves follow its tags")));
            let (used, game) = self.lists.read(moves, Some(tags)).unwrap_or_else(no_moves);
            (used, game.map_err(|fault| fault.below(head.matches('\n').count())))
        } else {
            pgn::read(tags, moves)
        };
        (head.len() + used, game)
    }

    fn fenced_sgf(&mut self) -> &str {
        if self.sgf_fence <= self.at {
            self.sgf_fence = self.at + sgf_tree::fence(&self.text[self.at..]);
        }
        &self.text[self.at..self.sgf_fence]
    }
}
