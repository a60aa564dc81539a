//! The PGN-style record of a Chexs game.

use hexhall_rules::{ChexsRules, Reason, Rules};

use super::annotations::{Annotations, MAIN};
use super::error::quote;
use super::replay::{Replay, too_long};
use super::tags::{self, Tags};
use super::{Fault, MAX_MOVES, Reading, setup, text};
use crate::Record;

/// What word processors make of a hyphen.
const DASHES: [char; 4] = ['–', '—', '‑', '−'];

/// `text` is what follows the tags.
pub(super) fn read<'a>(mut tags: Tags<'a>, text: &'a str) -> Reading {
    let mut pgn = Pgn { rest: text, fault: tags.fault.take(), tags, ..Pgn::default() };
    pgn.read_moves();
    (text.len() - pgn.rest.len(), pgn.fault.take().map_or_else(|| pgn.record(), Err))
}

#[derive(Default)]
struct Pgn<'a> {
    rest: &'a str,
    tags: Tags<'a>,
    moves: Vec<Entry>,
    annotations: Annotations,
    /// The result after the last move.
    ending: String,
    /// The first fault. Reading goes on after it, to find where the game ends.
    fault: Option<Fault>,
}

struct Entry {
    text: String,
    clock_ms: Option<u64>,
}

impl Pgn<'_> {
    fn read_moves(&mut self) {
        while self.ending.is_empty() {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || tags::starts(self.rest) {
                let cause = match self.annotations.current() {
                    MAIN => "the record is cut short: no result or `*` follows its moves",
                    _ => "a variation's closing `)` is missing",
                };
                return self.fail(|| Fault::new(cause));
            } else if self.rest.starts_with(';') {
                self.read_line_comments();
            } else if let Some(rest) = self.rest.strip_prefix('{') {
                self.rest = rest;
                self.read_comment();
            } else if let Some(rest) = self.rest.strip_prefix('(') {
                self.rest = rest;
                self.annotations.open();
            } else if let Some(rest) = self.rest.strip_prefix(')') {
                self.rest = rest;
                let ply = self.moves.len();
                if !self.annotations.close() {
                    self.fail(|| Fault::at(ply, "this `)` closes no variation"));
                }
            } else {
                self.read_word();
            }
        }
    }

    fn read_word(&mut self) {
        let end = self.rest.find(|c: char| c.is_whitespace() || matches!(c, '{' | ';' | '(' | ')'));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        let word = plain(word);
        let mv = word.rsplit_once('.').filter(|(number, _)| is_numeric(number, '.'));
        let mv = mv.map_or(&*word, |(_, mv)| mv).trim_end_matches(['+', '#', '!', '?', ',']);
        let line = self.annotations.current();
        if word == "*" || word == "1/2-1/2" || (word.contains('-') && is_numeric(&word, '-')) {
            if line == MAIN {
                self.ending = word;
            }
        } else if self.moves.len() > MAX_MOVES {
            self.fail(too_long);
        } else if !mv.is_empty() && !mv.starts_with('$') {
            self.annotations.add_move(line, mv);
            self.moves.extend((line == MAIN).then(|| Entry { text: mv.into(), clock_ms: None }));
        }
    }

    fn read_comment(&mut self) {
        // An unclosed comment ends at the next game's tags.
        let ends = |(at, c): &(usize, char)| *c == '}' || (*c == '\n' && tags::starts(&self.rest[at + 1..]));
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        let (comment, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix('}').unwrap_or(rest);
        let (clock_ms, comment) = text::split_clock(comment);
        let line = self.annotations.current();
        if let Some(entry) = self.moves.last_mut().filter(|_| line == MAIN) {
            entry.clock_ms = clock_ms.or(entry.clock_ms);
        }
        self.annotations.comment(line, &comment);
    }

    /// Lines that follow each other are one comment.
    fn read_line_comments(&mut self) {
        let mut comment = String::new();
        while let Some(rest) = self.rest.strip_prefix(';') {
            let line = text::first_line(rest);
            comment.push_str(line.strip_prefix(' ').unwrap_or(line));
            self.rest = &rest[line.len()..];
        }
        self.annotations.comment(self.annotations.current(), &comment);
    }

    fn fail(&mut self, fault: impl FnOnce() -> Fault) {
        self.fault.get_or_insert_with(fault);
    }

    fn record(mut self) -> Result<Record, Fault> {
        let mut replay = Replay::new(&self.rules()?)?;
        for entry in &self.moves {
            replay.play(&entry.text, None, entry.clock_ms)?;
        }
        let seats = usize::from(replay.game().seats());
        let mut record = replay.finish(self.result(seats)?)?;
        // The standard's tags serve for two players.
        let of_seat = |seat: usize, suffix: &str| {
            let standard = || self.tags.get(&format!("{}{suffix}", ["White", "Black"].get(seat)?));
            let standard = || standard().filter(|value| *value != "?" && (seats == 2 || seat == 0));
            self.tags.get(&format!("Seat{seat}{suffix}")).or_else(standard)
        };
        record.names = (0..seats).map(|seat| of_seat(seat, "").and_then(text::name)).collect();
        record.notes.ratings = text::ratings((0..seats).map(|seat| of_seat(seat, "Elo")));
        self.tags.describe(&mut record, &mut self.annotations);
        self.annotations.add_to(record)
    }

    fn rules(&self) -> Result<Rules, Fault> {
        if !self.tags.get("Variant").is_some_and(|variant| variant.eq_ignore_ascii_case("chexs")) {
            return Err(Fault::new("this PGN is not Chexs: it lacks the tag [Variant \"Chexs\"]"));
        }
        if self.tags.get("FEN").is_some() {
            return Err(Fault::new("FEN cannot describe a Chexs position; give it as JSON in the tag Setup"));
        }
        let named_two = || (self.tags.get("White").and(self.tags.get("Black"))).map(|_| "2");
        // The standard's `[SetUp "0"]` says only that there is none.
        let setup = self.tags.get("Setup").filter(|setup| *setup != "0").map(setup::read).transpose()?;
        let players = self.tags.get("Players").or_else(|| named_two().filter(|_| setup.is_none()));
        let players = players.map(|players| {
            players.parse().map_err(|_| Fault::new(format!("Players is {}, not 2 to 6", quote(players))))
        });
        if players.is_none() && setup.is_none() {
            return Err(Fault::new("the tag Players is missing"));
        }
        Ok(Rules::Chexs(ChexsRules::new(players.transpose()?, setup)))
    }

    fn result(&mut self, seats: usize) -> Result<Option<(Reason, Vec<u8>)>, Fault> {
        let ending = as_ranks(&self.ending, seats);
        if let Some(tag) = self.tags.get("Result").filter(|tag| as_ranks(&plain(tag), seats) != ending) {
            let (tag, ending) = (quote(tag), quote(&self.ending));
            return Err(Fault::new(format!("Result is {tag}, but the moves end in {ending}")));
        }
        if ending == "*" {
            return Ok(None);
        }
        let ranks = ending.split('-').map(|rank| rank.parse().ok().filter(|rank| *rank > 0));
        let ranks = ranks.collect::<Option<Vec<u8>>>().ok_or_else(|| {
            Fault::new(format!("the result {} is not each seat's rank, such as 1-2 or 3-1-2", quote(ending)))
        })?;
        Ok(Some((self.tags.termination(&mut self.annotations), ranks)))
    }
}

/// `text` as it was typed, before a word processor changed it.
fn plain(text: &str) -> String {
    text.replace(DASHES, "-").replace('…', "...").replace('½', "1/2").replace('×', "x")
}

/// The standard's results for two players, as ranks.
fn as_ranks(result: &str, seats: usize) -> &str {
    match (result, seats) {
        ("1-0", 2) => "1-2",
        ("0-1", 2) => "2-1",
        ("1/2-1/2", 2) => "1-1",
        _ => result,
    }
}

fn is_numeric(word: &str, separator: char) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || c == separator)
}
