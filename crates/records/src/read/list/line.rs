//! What each line of a list is.

use super::header;
use super::token::{self, Number, Token, Tokens};
use crate::read::hex::Action;
use crate::read::mark::{self, Mark};

pub(super) struct Line<'a> {
    /// With its line break. A comment in braces may carry it over several lines of the file.
    pub text: &'a str,
    /// How many line breaks come before it.
    pub index: usize,
    /// How many bytes there are up to its end.
    pub end: usize,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// It has no letter or digit.
    Blank,
    /// It has only times, colours or the like.
    Filler,
    Comment,
    /// A move's number, whose move is in the next line.
    Number(Number),
    /// `Event: Spring Cup`, with the key spelled as PGN's tag is.
    Header(&'static str, &'a str),
    Result,
    Text,
    Moves(Moves<'a>),
}

/// What the bounds of a list depend on, of a line that holds moves.
#[derive(Default)]
pub(super) struct Moves<'a> {
    /// The words before the moves, as in `Ann vs Bo: 1. a3`.
    pub title: &'a str,
    pub size: Option<&'a str>,
    /// The first move's number.
    pub number: Option<Number>,
    /// Whether a colour stands before the first move.
    pub is_labelled: bool,
    /// Without a resignation.
    pub count: usize,
    /// It begins with a variation or a resignation, and so cannot begin a game.
    pub depends_on_above: bool,
    /// It ends with a resignation or a result.
    pub ends_game: bool,
}

/// The lines up to the next record of another kind.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    at: usize,
    index: usize,
    among_links: bool,
    /// Only within a list do braces hold a comment that may have line breaks and links.
    in_list: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, among_links: bool, under_tags: bool) -> Self {
        Self { text, at: 0, index: 0, among_links, in_list: under_tags }
    }

    /// How many bytes have been read.
    pub fn position(&self) -> usize {
        self.at
    }

    /// Whether no record of another kind follows the lines that have been read.
    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let rest = &self.text[self.at..];
        let (mut length, mut mark) = mark::first(rest);
        if let Some(brace) = rest[..length].find('{')
            && (self.in_list || matches!(kind(&rest[..brace]), Kind::Moves(_)))
        {
            (length, mark) = past_comments(rest, length, mark);
        }
        let text = &rest[..length];
        let before_comment = text.split('{').next().filter(|_| self.in_list).unwrap_or(text);
        if length == 0 || mark::remains(before_comment, self.among_links && mark.is_none()).is_some() {
            return None;
        }
        let kind = if mark.is_some() { kind_before_mark(text) } else { kind(text) };
        self.in_list |= matches!(kind, Kind::Moves(_));
        let line = Line { text, index: self.index, end: self.at + length, kind };
        self.at = line.end;
        self.index += text.matches('\n').count();
        Some(line)
    }
}

/// Lengthens a line until it ends outside any braces.
fn past_comments(text: &str, mut length: usize, mut mark: Option<Mark>) -> (usize, Option<Mark>) {
    let mut from = 0;
    while let Some(brace) = text[from..length].rfind('{').map(|at| from + at) {
        // An unclosed comment must not take the games below.
        let comment = token::enclosed(&text[brace..], '{', '}').filter(|comment| !comment.contains("\n\n["));
        match comment.map(|comment| brace + comment.len() + 2) {
            Some(end) if end > length => from = end,
            _ => break,
        }
        (length, mark) = mark::first(&text[from..]);
        length += from;
    }
    (length, mark)
}

/// What stands before a link or a record is its title, unless it is nothing but moves.
fn kind_before_mark(text: &str) -> Kind<'_> {
    let has_words = || Tokens::new(text).any(|token| matches!(token, Token::Word(_)));
    match kind(text) {
        Kind::Moves(moves) if moves.count > 1 && !has_words() => Kind::Moves(moves),
        _ => Kind::Filler,
    }
}

fn kind(text: &str) -> Kind<'_> {
    if !text.contains(char::is_alphanumeric) {
        return if text.trim() == "#" { Kind::Comment } else { Kind::Blank };
    }
    let count = Count::of(text);
    let holds_several_moves = count.has_numbered_cell || count.has_moves_in_a_row;
    match header::parse(text) {
        Some((key, value)) if !holds_several_moves => Kind::Header(key, value),
        _ if holds_several_moves || (count.words == count.slips && count.moves + count.slips > 0) => {
            Kind::Moves(moves(text))
        }
        _ if count.words > 0 => Kind::Text,
        _ if count.results > 0 => Kind::Result,
        _ if count.comments > 0 => Kind::Comment,
        _ if size(text).is_some() => Kind::Text,
        _ => lone_number(text).map_or(Kind::Filler, Kind::Number),
    }
}

#[derive(Default)]
struct Count {
    moves: usize,
    words: usize,
    /// The words that are most likely mistyped moves.
    slips: usize,
    results: usize,
    comments: usize,
    has_numbered_cell: bool,
    has_moves_in_a_row: bool,
}

impl Count {
    fn of(text: &str) -> Self {
        let mut count = Self::default();
        let (mut after_number, mut after_move) = (false, false);
        for token in Tokens::new(text) {
            let (cells, is_move) = match token {
                Token::Move(Action::Place(_)) => (1, true),
                Token::Run(word) => (token::cells_of(word).count(), true),
                Token::Move(_) | Token::Swap => (0, true),
                _ => (0, false),
            };
            count.moves += usize::from(is_move);
            count.has_numbered_cell |= after_number && cells > 0;
            count.has_moves_in_a_row |= (after_move && is_move) || cells > 2;
            match token {
                Token::Number(number) => after_number = !number.is_bare || count.words == 0,
                Token::Word(word) => {
                    count.words += 1;
                    let is_split_move = after_move && word.len() == 1 && word != "v";
                    count.slips += usize::from(is_slip(word) || is_split_move);
                    (after_number, after_move) = (false, false);
                }
                Token::Result(_) => count.results += 1,
                Token::Comment(_) | Token::Aside(_) | Token::Bracketed(_) => {
                    count.comments += 1;
                    // As in `1. (Add a stone to c3)`.
                    let (Token::Aside(inside) | Token::Bracketed(inside)) = token else { continue };
                    count.has_numbered_cell |= after_number && stray_cells(inside).next().is_some();
                }
                _ if is_move => (after_number, after_move) = (false, true),
                _ => {}
            }
        }
        count
    }
}

fn is_slip(word: &str) -> bool {
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&word.trim_start_matches(char::is_numeric));
    let is_mixed = word.contains(char::is_alphabetic) && word.contains(char::is_numeric);
    (word.len() <= 4 && is_mixed && !is_ordinal) || token::cells_of(word).nth(1).is_some()
}

fn lone_number(text: &str) -> Option<Number> {
    let figures = text.split(|c: char| !c.is_ascii_digit()).filter(|figure| !figure.is_empty());
    match Tokens::new(text).next() {
        Some(Token::Number(number)) if figures.count() == 1 => Some(number),
        _ => None,
    }
}

fn moves(text: &str) -> Moves<'_> {
    let title = title(text);
    let mut moves = Moves { title, size: size(title), ..Moves::default() };
    let mut has_begun = false;
    for token in Tokens::new(&text[title.len()..]) {
        match token {
            Token::Number(number) if !has_begun => moves.number = Some(number),
            Token::Colour(_) if !has_begun => moves.is_labelled = true,
            Token::Size(size) if !has_begun => moves.size = Some(size),
            Token::Move(Action::Lose(_)) | Token::Result(_) | Token::OpenVariation => {
                moves.depends_on_above |= !has_begun && moves.number.is_none();
                (has_begun, moves.ends_game) = (true, token != Token::OpenVariation);
            }
            Token::Move(_) | Token::Swap | Token::Word(_) | Token::Run(_) => {
                moves.count += if let Token::Run(word) = token { token::cells_of(word).count() } else { 1 };
                (has_begun, moves.ends_game) = (true, false);
            }
            Token::CloseVariation => moves.ends_game = false,
            _ => {}
        }
    }
    moves
}

/// The words before a line's moves, if a colon or the number 1 sets them apart.
fn title(text: &str) -> &str {
    let mut tokens = Tokens::new(text);
    let (mut has_words, mut first_number, mut has_stray_cell) = (false, None, false);
    // Where the tokens begin that belong to the next move.
    let mut start = None;
    while let Some(token) = tokens.next() {
        let before = &text[..text.len() - tokens.from_last.len()];
        match token {
            Token::Word(word) if !is_slip(word) || has_words => {
                (has_words, first_number, start) = (true, None, None)
            }
            Token::Number(Number { value: 1, .. }) if !tokens.from_last.starts_with("1:") => {
                first_number = Some(before)
            }
            Token::Number(_) | Token::Size(_) | Token::Aside(_) => (first_number, start) = (None, None),
            Token::Colour(_) => _ = start.get_or_insert(before),
            Token::Move(_) | Token::Swap | Token::Run(_) | Token::Word(_) => {
                let before = start.unwrap_or(before);
                let is_set_apart =
                    before.trim_end().ends_with(':') || before.trim().eq_ignore_ascii_case("moves");
                match first_number {
                    _ if !has_words => break,
                    Some(title) => return title,
                    None if has_stray_cell => break,
                    None if is_set_apart && !ends_in_move_number(before) => return before,
                    // As in `Room B2: 1. a3`.
                    None => has_stray_cell = true,
                }
            }
            _ => {}
        }
    }
    ""
}

/// Whether the colon that `text` ends in belongs to a move's number, as in `Ann, move 3:`.
fn ends_in_move_number(text: &str) -> bool {
    let without_number = text.trim_end_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
    without_number.ends_with("move")
}

/// The size in `size 13`, `13x13` or `13 by 13`.
pub(super) fn size(text: &str) -> Option<&str> {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let names_size = |word: &str| ["size", "boardsize"].iter().any(|name| word.eq_ignore_ascii_case(name));
    let mut before = ["", ""];
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '×').filter(|word| !word.is_empty()) {
        let spaced = before[0] == word && matches!(before[1], "by" | "x" | "×");
        let joined = word.split_once(['x', 'X', '×']).is_some_and(|(a, b)| is_number(a) && is_number(b));
        if joined || (is_number(word) && (names_size(before[1]) || spaced)) {
            return Some(word);
        }
        before = [before[1], word];
    }
    None
}

/// The words of a text that name cells.
pub(super) fn stray_cells(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(token::cells_of)
}

/// Whether `text` has one of these words, in either case.
pub(super) fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

impl<'a> Line<'a> {
    /// The board's size, if the line states it.
    pub fn size(&self) -> Option<&'a str> {
        match &self.kind {
            Kind::Moves(moves) => moves.size,
            Kind::Comment if self.text.trim_start().starts_with('{') => None,
            _ => size(self.text),
        }
    }
}
