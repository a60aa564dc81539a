//! The tokens of a list's line. Punctuation, times, scores of engines and `!` or `?` are passed over.

use hexhall_rules::{Reason, Swap, cells};

use super::result::{self, Stated};
use crate::read::hex::Action;
use crate::read::text::is_space;
use crate::read::text::starts_with;

/// Words that add nothing to the move beside them.
const FILLERS: [&str; 7] = ["move", "turn", "ply", "play", "plays", "played", "genmove"];
const TIME_UNITS: [&str; 9] = ["ms", "s", "sec", "secs", "seconds", "m", "min", "minutes", "h"];
/// A larger number with no full stop is a year or a count.
const LARGEST_BARE_NUMBER: u32 = 999;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token<'a> {
    Number(Number),
    Move(Action),
    /// `swap` or `S`, which do not say what kind.
    Swap,
    /// Several cells in one word, such as `a3f6d2`.
    Run(&'a str),
    /// Cells in parentheses with no number, which may or may not have been played.
    Bracketed(&'a str),
    Colour(Side),
    /// Who makes the next move, as in `Ann: a3`.
    Name(&'a str),
    Result(Stated<'a>),
    Size(&'a str),
    Comment(&'a str),
    /// A remark in parentheses.
    Aside(&'a str),
    OpenVariation,
    CloseVariation,
    Word(&'a str),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Number {
    pub value: u32,
    /// It has no `.`, `)` or `:` after it.
    pub is_bare: bool,
    /// It is a round's second half, as in `3...`.
    pub resumes: bool,
}

/// A player, as lists name them by colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Side {
    Black,
    White,
    Red,
    Blue,
    /// `B`: Blue in a list that has Red, and otherwise Black.
    BlackOrBlue,
}

impl Side {
    pub fn parse(word: &str) -> Option<Self> {
        let names = [
            ("black", Self::Black),
            ("b", Self::BlackOrBlue),
            ("white", Self::White),
            ("w", Self::White),
            ("red", Self::Red),
            ("r", Self::Red),
            ("blue", Self::Blue),
        ];
        names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, side)| side)
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The text from the last token on.
    pub from_last: &'a str,
    at_start: bool,
    /// The line began with a bare number, so the others in it are move numbers too, and no times.
    has_bare_numbers: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let before = self.rest;
            self.rest = before.trim_start_matches(|c: char| !c.is_alphanumeric() && !"{()#/$".contains(c));
            self.from_last = self.rest;
            let follows_space = self.rest.len() < before.len();
            let token = match self.rest.chars().next()? {
                '{' => Some(self.braces()),
                '(' => self.parentheses(),
                ')' => self.take(1, Some(Token::CloseVariation)),
                '#' | '/' => self.comment_to_line_end(follows_space),
                '$' => self.take(1 + digits(&self.rest[1..]).len(), None),
                '0'..='9' => self.numeric(),
                _ => self.word(),
            };
            if token.is_some() {
                self.at_start = false;
                return token;
            }
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line, from_last: line, at_start: true, has_bare_numbers: false }
    }

    fn take(&mut self, length: usize, token: Option<Token<'a>>) -> Option<Token<'a>> {
        self.rest = &self.rest[length..];
        token
    }

    fn braces(&mut self) -> Token<'a> {
        let comment = enclosed(self.rest, '{', '}');
        self.rest = &self.rest[comment.map_or(1, |comment| comment.len() + 2)..];
        comment.map_or(Token::Word("{"), Token::Comment)
    }

    fn parentheses(&mut self) -> Option<Token<'a>> {
        let text = self.rest[1..].trim_start();
        let after_number =
            text[digits(text).len()..].trim_start_matches(|c| matches!(c, '.' | '…') || is_space(c));
        let is_numbered = !digits(text).is_empty() && text[digits(text).len()..].starts_with(['.', '…']);
        if is_numbered && is_move(first_word(after_number)) {
            return self.take(1, Some(Token::OpenVariation));
        }
        let Some(inside) = enclosed(self.rest, '(', ')') else { return self.take(1, Some(Token::Word("("))) };
        self.rest = &self.rest[inside.len() + 2..];
        let mut inner = Tokens { rest: inside, ..self.clone() };
        let first = inner.next()?;
        self.has_bare_numbers = inner.has_bare_numbers;
        let is_cell = |token: &Token<'_>| matches!(token, Token::Move(Action::Place(_)) | Token::Run(_));
        Some(match (first, inner.clone().next()) {
            (first, _) if is_cell(&first) && inner.all(|token| is_cell(&token)) => Token::Bracketed(inside),
            (Token::Word(_) | Token::Colour(_), _) | (_, Some(_)) => Token::Aside(inside),
            (only, None) => only,
        })
    }

    /// `#` and `//` begin a comment, but not as in `d2#` or `Game #2`.
    fn comment_to_line_end(&mut self, follows_space: bool) -> Option<Token<'a>> {
        let after_hash = self.rest.strip_prefix('#').filter(|rest| self.at_start || digits(rest).is_empty());
        match after_hash.or(self.rest.strip_prefix("//")).filter(|_| follows_space || self.at_start) {
            Some(comment) => self.take(self.rest.len(), Some(Token::Comment(comment))),
            None => self.take(1, None),
        }
    }

    fn numeric(&mut self) -> Option<Token<'a>> {
        if let Some((length, stated)) = result::score(self.rest) {
            return self.take(length, Some(Token::Result(stated)));
        }
        if let Some(length) = size_length(self.rest) {
            return self.size(length);
        }
        let number = digits(self.rest);
        if let Some(length) = self.measure_length(number.len()) {
            return self.take(length, None);
        }
        let after = &self.rest[number.len()..];
        if after.starts_with(char::is_alphabetic) {
            return self.word();
        }
        let is_bare = !after.starts_with(['.', '…', ')', ':']);
        let dots = after.strip_prefix(". ").unwrap_or(after);
        let resumes = dots.starts_with("..") || dots.starts_with('…');
        let value = number.parse().unwrap_or(u32::MAX);
        self.has_bare_numbers |= is_bare && self.at_start && value <= LARGEST_BARE_NUMBER;
        self.at_start = false;
        let counts = !is_bare || (self.has_bare_numbers && value <= LARGEST_BARE_NUMBER);
        let length = number.len() + usize::from(after.starts_with(')'));
        self.take(length, counts.then_some(Token::Number(Number { value, is_bare, resumes })))
    }

    /// The length of a time or an engine's figure, such as `26 ms`, `1m30s`, `0:45`, `0.53` or `53%`.
    fn measure_length(&self, whole: usize) -> Option<usize> {
        let mut length = whole;
        while let Some(more) =
            self.rest[length..].strip_prefix(['.', ':']).map(digits).filter(|d| !d.is_empty())
        {
            length += 1 + more.len();
        }
        let after = &self.rest[length..];
        let spaced = after.trim_start_matches(is_space);
        let unit = first_word(spaced);
        let is_unit = |part: &str| TIME_UNITS.contains(&part);
        // In `2 s` at the start of a line, the second move is a swap.
        let is_swap =
            unit == "s" && length == whole && spaced != after && (self.at_start || self.has_bare_numbers);
        let mut parts = unit.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty());
        let has_unit = if spaced == after {
            unit.ends_with(char::is_alphabetic) && parts.all(is_unit)
        } else {
            is_unit(unit) && !is_swap
        };
        if has_unit {
            Some(self.rest.len() - spaced.len() + unit.len())
        } else {
            (length > whole || after.starts_with('%')).then_some(length)
        }
    }

    fn size(&mut self, length: usize) -> Option<Token<'a>> {
        let size = self.rest[..length].split(is_space).next().unwrap_or_default();
        self.rest = &self.rest[length..];
        self.rest = self.rest.strip_prefix([':', '.']).unwrap_or(self.rest);
        Some(Token::Size(size))
    }

    fn word(&mut self) -> Option<Token<'a>> {
        if let Some(stated) = result::sentence(self.rest) {
            return self.take(self.rest.len(), Some(Token::Result(stated)));
        }
        let word = first_word(self.rest);
        self.rest = &self.rest[word.len()..];
        let is = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let next = self.rest.trim_start_matches(|c| matches!(c, ':' | '=') || is_space(c));
        if is(&["size", "boardsize"]) && !digits(next).is_empty() {
            self.rest = next;
            return self.size(size_length(next).unwrap_or(digits(next).len()));
        }
        if is(&["swap", "swaps", "swapped", "s"]) {
            return Some(self.swap());
        }
        // `b 3` is a mistyped cell.
        let colour = Side::parse(word).filter(|_| word.len() > 1 || digits(next).is_empty());
        Some(match (Action::parse(word), colour) {
            (Some(action), _) => Token::Move(action),
            (_, Some(side)) => Token::Colour(side),
            _ if is(&["resigned"]) => Token::Move(Action::Lose(Reason::Resignation)),
            _ if is(&FILLERS) => return None,
            _ if is_run(word) => Token::Run(word),
            _ if !is(&["moves"]) && labels_one_move(self.rest) => Token::Name(word),
            _ => Token::Word(word),
        })
    }

    fn swap(&mut self) -> Token<'a> {
        let next = self.rest.trim_start_matches(is_space);
        for (name, kind) in [("sides", Swap::Sides), ("pieces", Swap::Pieces)] {
            if first_word(next).eq_ignore_ascii_case(name) {
                self.rest = &next[name.len()..];
                return Token::Move(Action::Swap(kind));
            }
        }
        Token::Swap
    }
}

/// The cells that a word begins with, as it spells them. A hyphen may stand between two.
pub(super) fn cells_of(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let row = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let (cell, rest) = word.split_at(word.len() - row.len() + digits(row).len());
        word = rest.strip_prefix('-').unwrap_or(rest);
        cells::hex_cell(cell).map(|_| cell)
    })
}

fn is_run(word: &str) -> bool {
    !word.is_empty() && cells_of(word).map(str::len).sum::<usize>() == word.len() - word.matches('-').count()
}

fn is_move(word: &str) -> bool {
    Action::parse(word).is_some() || is_run(word)
}

/// Whether `text`, which follows a word, makes that word the name of one move's player.
fn labels_one_move(text: &str) -> bool {
    let after = text.strip_prefix(':').or(starts_with(text, " plays ").then(|| &text[7..]));
    let Some(after) = after.map(|after| after.trim_start_matches(is_space)) else { return false };
    let word = first_word(after);
    let next = after[word.len()..].trim_start_matches(|c: char| !c.is_alphanumeric());
    Action::parse(word).is_some() && !is_move(first_word(next))
}

/// The length of `13x13`, `13 x 13` or `13 by 13`.
fn size_length(text: &str) -> Option<usize> {
    let columns = digits(text);
    let after = &text[columns.len()..];
    let spaced = [" by ", " x ", " × "].iter().find_map(|by| after.strip_prefix(by));
    let rest = spaced.filter(|rest| digits(rest) == columns).or(after.strip_prefix(['x', 'X', '×']))?;
    let rows = digits(rest);
    (!rows.is_empty() && first_word(rest) == rows).then(|| text.len() - rest.len() + rows.len())
}

/// What stands between the bracket that `text` begins with and its partner, unless another opens first.
pub(super) fn enclosed(text: &str, opener: char, closer: char) -> Option<&str> {
    let end = text[1..].find([opener, closer])?;
    text[1 + end..].starts_with(closer).then(|| &text[1..=end])
}

fn digits(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())]
}

/// The letters and digits that `text` begins with, and any hyphens or apostrophes between them.
fn first_word(text: &str) -> &str {
    let joins = |at: usize, c: char| {
        at > 0 && "-'’".contains(c) && text[at + c.len_utf8()..].starts_with(char::is_alphanumeric)
    };
    let end = text.char_indices().find(|(at, c)| !c.is_alphanumeric() && !joins(*at, *c));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}
