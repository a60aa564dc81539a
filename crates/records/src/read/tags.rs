//! PGN's tags, such as `[Event "Spring Cup"]`. They stand above Chexs games, and above some lists of Hex moves.

use hexhall_protocol::{Clock, Overtime, Timestamp};
use hexhall_rules::Reason;

use super::annotations::Annotations;
use super::error::quote;
use super::{Fault, date, text};
use crate::Record;

const MAX_TAGS: usize = 100;
/// The straight one, and those that word processors put in its place.
const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '‘', '’', '\''];
/// The values of `Termination` in the PGN standard that Hexhall's own reasons do not spell.
const TERMINATIONS: [(&str, Reason); 6] = [
    ("normal", Reason::Unknown),
    ("unterminated", Reason::Unknown),
    ("time_forfeit", Reason::Timeout),
    ("abandoned", Reason::Forfeit),
    ("rules_infraction", Reason::Forfeit),
    ("checkmate", Reason::Mate),
];

#[derive(Default)]
pub(super) struct Tags<'a> {
    pub entries: Vec<(&'a str, String)>,
    /// The first fault. Reading goes on after it, to find where the tags end.
    pub fault: Option<Fault>,
}

/// Whether `text` begins with a tag.
pub(super) fn starts(text: &str) -> bool {
    split_name(text).is_some()
}

/// A tag's name, and the text from its opening quote on.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    // In `[Ann's game]` the apostrophe opens nothing.
    let quoted = rest.trim_start().starts_with(QUOTES) && !rest.starts_with(['\'', '’']);
    (quoted && !name.is_empty()).then(|| (name, rest.trim_start()))
}

/// The value that `text` begins with, and what follows its closing quote.
fn split_value(text: &str) -> (String, &str) {
    let mut chars = text.chars();
    let straight = chars.next() == Some('"');
    let (mut value, mut curly_end) = (String::new(), None);
    while let Some(c) = chars.next().filter(|c| *c != '\n') {
        let before_bracket = || chars.as_str().trim_start_matches(super::text::is_space).starts_with(']');
        let closes = QUOTES.contains(&c) && before_bracket();
        if (straight && c == '"' && (closes || curly_end.is_none())) || (!straight && closes) {
            return (value, chars.as_str());
        } else if straight && c == '"' {
            break;
        } else if closes {
            curly_end = Some((value.len(), chars.as_str()));
        }
        value.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    // A straight quote is closed by a curly one only if by nothing else.
    let (length, rest) = curly_end.unwrap_or((value.len(), chars.as_str()));
    value.truncate(length);
    (value, rest)
}

impl<'a> Tags<'a> {
    /// The tags that `text` begins with, and the rest of it.
    pub fn read(mut text: &'a str) -> (Self, &'a str) {
        let mut tags = Self::default();
        while let Some((name, rest)) = split_name(text) {
            // A game cut short in its tags must not take the next game's.
            if tags.get(name).is_some() {
                tags.fail(format!("the tag {} is repeated", quote(name)));
                break;
            } else if tags.entries.len() >= MAX_TAGS {
                tags.fail(format!("the game has more than {MAX_TAGS} tags"));
                break;
            }
            let (value, rest) = split_value(rest);
            text = rest.trim_start();
            match text.strip_prefix(']') {
                Some(rest) => text = rest.trim_start(),
                None => tags.fail(format!("the tag {} does not end in `\"]`", quote(name))),
            }
            tags.entries.push((name, value));
        }
        (tags, text)
    }

    fn fail(&mut self, cause: String) {
        self.fault.get_or_insert(Fault::new(cause));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    /// Whether the moves below are to be read as Hex.
    pub fn are_for_hex(&self) -> bool {
        let other_game = || ["Players", "Setup", "FEN", "ECO"].iter().any(|name| self.get(name).is_some());
        let is_hex =
            |variant: &str| variant.eq_ignore_ascii_case("hex") || text::starts_with(variant, "hex ");
        self.fault.is_none() && self.get("Variant").map_or_else(|| !other_game(), is_hex)
    }

    /// Why the game ended. A `Termination` that names no known reason becomes a comment.
    pub fn termination(&self, annotations: &mut Annotations) -> Reason {
        let Some(written) = self.get("Termination").filter(|written| !matches!(*written, "" | "?")) else {
            return Reason::Unknown;
        };
        let name = written.to_ascii_lowercase().replace(super::text::is_space, "_");
        // Some sites write a sentence, such as `Ann won by resignation`.
        let name = name.rsplit_once("_by_").map_or(&*name, |(_, reason)| reason);
        let name = if name.ends_with("_on_time") { "timeout" } else { name };
        let standard = TERMINATIONS.iter().find(|(standard, _)| *standard == name).map(|(_, reason)| *reason);
        let own =
            || serde_json::from_value(name.into()).ok().filter(|reason: &Reason| reason.to_string() == name);
        standard.or_else(own).unwrap_or_else(|| {
            annotations.comment_on_game(&format!("Termination: {written}"));
            Reason::Unknown
        })
    }

    /// Fills in the date, clock, event, round, place and game number.
    pub fn describe(&self, record: &mut Record, annotations: &mut Annotations) {
        let label = |name| self.get(name).and_then(text::label);
        let info = &mut record.notes.info;
        // Hexhall names a game that belongs to no event after its code.
        info.event = label("Event").filter(|event| !event.starts_with("Hexhall game "));
        (info.round, info.place, info.number) = (label("Round"), label("Site"), label("GameId"));
        record.notes.unlisted =
            self.get("Visibility").is_some_and(|value| value.eq_ignore_ascii_case("unlisted"));
        let cap = self.get("TimeCap").and_then(|cap| cap.parse().ok());
        record.clock = self
            .get("TimeControl")
            .and_then(clock)
            .map(|clock| clock.capped(cap).with_overtime(self.get("Overtime").and_then(overtime)));
        let time = self.get("UTCTime").and_then(date::time_of_day);
        let names = if time.is_some() { ["UTCDate", "Date"] } else { ["Date", "UTCDate"] };
        let day = names.into_iter().find_map(|name| date::read(self.get(name)?, annotations));
        record.date = day.map(|day| Timestamp::from_millis(day.millis() + time.unwrap_or(0)));
    }
}

/// Reads periods and their seconds, as in `3x30`.
pub(super) fn overtime(text: &str) -> Option<Overtime> {
    let (periods, seconds) = text.split_once('x')?;
    Some(Overtime::new(periods.parse().ok()?, seconds.parse().ok()?))
}

fn clock(control: &str) -> Option<Clock> {
    if let Some(per_move) = control.strip_prefix("1/") {
        return Some(Clock::new_correspondence(per_move.parse().ok()?));
    }
    let (initial, increment) = control.split_once('+').unwrap_or((control, "0"));
    Some(Clock::new_live(initial.trim().parse().ok()?, increment.trim().parse().ok()?))
}
