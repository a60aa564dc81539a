//! The PGN-style record of a Chexs game.

use hexhall_protocol::{Clock, Timestamp};
use hexhall_rules::{ChexsRules, Reason, Rules};

use super::error::{quote, shorten};
use super::replay::{Replay, too_long};
use super::{Fault, MAX_MOVES, Reading, text};
use crate::Record;

const MAX_TAGS: usize = 100;

/// Whether `text` begins with a tag, such as `[Variant "Chexs"]`.
pub(super) fn starts(text: &str) -> bool {
    tag_name(text).is_some()
}

/// A tag's name, and what follows its opening quote.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty()).map(|rest| (name, rest))
}

pub(super) fn read(text: &str) -> Reading {
    let mut pgn = Pgn { rest: text, ..Pgn::default() };
    pgn.read_tags();
    pgn.read_moves();
    (text.len() - pgn.rest.len(), pgn.fault.take().map_or_else(|| pgn.record(), Err))
}

#[derive(Default)]
struct Pgn<'a> {
    rest: &'a str,
    tags: Vec<(&'a str, String)>,
    moves: Vec<Entry<'a>>,
    /// The result after the last move.
    ending: &'a str,
    /// The first fault. Reading goes on after it, to find where the game ends.
    fault: Option<Fault>,
}

struct Entry<'a> {
    text: &'a str,
    clock_ms: Option<u64>,
}

impl Pgn<'_> {
    fn read_tags(&mut self) {
        while let Some((name, rest)) = tag_name(self.rest) {
            // A game cut short in its tags must not take the next game's.
            if self.tag(name).is_some() || self.tags.len() >= MAX_TAGS {
                return self
                    .fail(|| Fault::new(format!("the tag {} is repeated or one too many", quote(name))));
            }
            let (mut value, mut chars) = (String::new(), rest.chars());
            while let Some(c) = chars.next().filter(|c| !matches!(c, '"' | '\n')) {
                value.extend(if c == '\\' { chars.next() } else { Some(c) });
            }
            self.rest = chars.as_str().trim_start();
            match self.rest.strip_prefix(']') {
                Some(rest) => self.rest = rest.trim_start(),
                None => self.fail(|| Fault::new(format!("the tag {} does not end in `\"]`", quote(name)))),
            }
            self.tags.push((name, value));
        }
    }

    fn read_moves(&mut self) {
        while self.ending.is_empty() {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || starts(self.rest) {
                return self
                    .fail(|| Fault::new("the record is cut short: no result or `*` follows its moves"));
            } else if self.rest.starts_with(';') {
                self.rest = &self.rest[text::first_line(self.rest).len()..];
            } else if let Some(rest) = self.rest.strip_prefix('{') {
                self.rest = rest;
                self.read_comment();
            } else {
                let end = self.rest.find(|c: char| c.is_whitespace() || matches!(c, '{' | ';'));
                let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                self.rest = rest;
                let mv = word.rsplit_once('.').filter(|(number, _)| is_numeric(number, '.'));
                let mv = mv.map_or(word, |(_, mv)| mv).trim_end_matches(['+', '#', '!', '?']);
                if word == "*" || word == "1/2-1/2" || (word.contains('-') && is_numeric(word, '-')) {
                    self.ending = word;
                } else if self.moves.len() > MAX_MOVES {
                    self.fail(too_long);
                } else if !mv.is_empty() && !mv.starts_with('$') {
                    self.moves.push(Entry { text: mv, clock_ms: None });
                }
            }
        }
    }

    fn read_comment(&mut self) {
        // An unclosed comment ends at the next game's tags.
        let ends = |(at, c): &(usize, char)| *c == '}' || (*c == '\n' && starts(&self.rest[at + 1..]));
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        let (comment, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix('}').unwrap_or(rest);
        let clock = text::find(comment, "[%clk").and_then(|at| comment[at + 5..].split(']').next());
        if let Some(entry) = self.moves.last_mut() {
            entry.clock_ms = clock.and_then(time_left).or(entry.clock_ms);
        }
    }

    fn fail(&mut self, fault: impl FnOnce() -> Fault) {
        self.fault.get_or_insert_with(fault);
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    fn record(&self) -> Result<Record, Fault> {
        let mut replay = Replay::new(&self.rules()?)?;
        for entry in &self.moves {
            replay.play(entry.text, None, entry.clock_ms)?;
        }
        let mut record = replay.finish(self.result()?)?;
        for (seat, name) in record.names.iter_mut().enumerate() {
            *name = self.tag(&format!("Seat{seat}")).and_then(text::name);
        }
        let date = self.tag("Date").and_then(text::date);
        let time = self.tag("UTCTime").and_then(time_left).filter(|time| *time < 86_400_000).unwrap_or(0);
        let date = date.map(|date| Timestamp::from_millis(date.millis() + time as i64));
        Ok(Record { date, clock: self.tag("TimeControl").and_then(clock), ..record })
    }

    fn rules(&self) -> Result<Rules, Fault> {
        if !self.tag("Variant").is_some_and(|variant| variant.eq_ignore_ascii_case("chexs")) {
            return Err(Fault::new("this PGN is not Chexs: it lacks the tag [Variant \"Chexs\"]"));
        }
        let players = self.tag("Players").map(|players| {
            players.parse().map_err(|_| Fault::new(format!("Players is {}, not 2 to 6", quote(players))))
        });
        let setup = self.tag("Setup").map(|setup| {
            serde_json::from_str(setup).map_err(|error| {
                Fault::new(format!("Setup is no position: {}", shorten(&error.to_string(), 200)))
            })
        });
        if players.is_none() && setup.is_none() {
            return Err(Fault::new("the tag Players is missing"));
        }
        Ok(Rules::Chexs(ChexsRules::new(players.transpose()?, setup.transpose()?)))
    }

    fn result(&self) -> Result<Option<(Reason, Vec<u8>)>, Fault> {
        let ending = self.ending;
        if let Some(tag) = self.tag("Result").filter(|tag| *tag != ending) {
            return Err(Fault::new(format!(
                "Result is {}, but the moves end in {}",
                quote(tag),
                quote(ending)
            )));
        }
        if ending == "*" {
            return Ok(None);
        }
        let ranks = ending.split('-').map(|rank| rank.parse().ok().filter(|rank| *rank > 0));
        let ranks = ranks.collect::<Option<Vec<u8>>>().ok_or_else(|| {
            Fault::new(format!("the result {} is not each seat's rank, such as 1-2 or 3-1-2", quote(ending)))
        })?;
        let written = self.tag("Termination").unwrap_or("unknown");
        let reason = serde_json::from_value(written.to_ascii_lowercase().into()).map_err(|_| {
            Fault::new(format!("Termination is {}, which is no known reason", quote(written)))
        })?;
        Ok(Some((reason, ranks)))
    }
}

fn is_numeric(word: &str, separator: char) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || c == separator)
}

/// `H:MM:SS.mmm` in milliseconds.
fn time_left(time: &str) -> Option<u64> {
    let mut parts = time.trim().splitn(3, ':');
    let (hours, minutes): (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some((u64::from(hours) * 60 + u64::from(minutes)) * 60_000 + text::millis(parts.next()?)?)
}

fn clock(control: &str) -> Option<Clock> {
    if let Some(per_move) = control.strip_prefix("1/") {
        return Some(Clock::new_correspondence(per_move.parse().ok()?));
    }
    let (initial, increment) = control.split_once('+').unwrap_or((control, "0"));
    Some(Clock::new_live(initial.parse().ok()?, increment.parse().ok()?))
}
