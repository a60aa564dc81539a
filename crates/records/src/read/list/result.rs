//! Results as people write them: `1-0`, `B+R`, `Red wins`, `Bo lost on time`.

use hexhall_rules::{Reason, Seat};

use super::token::Side;
use crate::read::hex::Action;
use crate::read::text::is_space;

/// A longer text is prose.
const LONGEST: usize = 120;
const MOST_WORDS_IN_A_NAME: usize = 4;
/// What may follow the verb without changing its meaning.
const PLAIN_WORDS: [&str; 9] = ["the", "this", "game", "by", "on", "in", "after", "move", "moves"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Stated<'a> {
    Win { who: Who<'a>, reason: Reason },
    Loss { who: Who<'a>, reason: Reason },
    Draw,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Who<'a> {
    Seat(Seat),
    Colour(Side),
    Name(&'a str),
}

impl<'a> Who<'a> {
    pub fn parse(text: &'a str) -> Self {
        let lower = text.to_ascii_lowercase();
        match lower.strip_prefix("the ").unwrap_or(&lower) {
            "first" | "first player" | "player 1" => Self::Seat(Seat(0)),
            "second" | "second player" | "player 2" => Self::Seat(Seat(1)),
            other => Side::parse(other).map_or(Self::Name(text), Self::Colour),
        }
    }
}

/// The score that `text` begins with, and its length.
pub(super) fn score(text: &str) -> Option<(usize, Stated<'static>)> {
    let win = |seat| Stated::Win { who: Who::Seat(Seat(seat)), reason: Reason::Unknown };
    [("1", "0", win(0)), ("0", "1", win(1)), ("1/2", "1/2", Stated::Draw), ("½", "½", Stated::Draw)]
        .into_iter()
        .find_map(|(first, second, stated)| {
            let dash = text.strip_prefix(first)?.trim_start_matches(is_space);
            let rest = dash.strip_prefix(['-', '–', '—', '−', ':'])?.trim_start_matches(is_space);
            let rest = rest.strip_prefix(second)?;
            let goes_on =
                rest.strip_prefix([':', '.', '-']).unwrap_or(rest).starts_with(char::is_alphanumeric);
            (!goes_on).then_some((text.len() - rest.len(), stated))
        })
}

/// The result that the whole of `text` states.
pub(super) fn sentence(text: &str) -> Option<Stated<'_>> {
    if text.len() > LONGEST {
        return None;
    }
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || ".!*".contains(c));
    if let Some((length, stated)) = score(text) {
        return (length == text.len()).then_some(stated);
    }
    if let Some((winner, how)) = text.split_once('+') {
        return Some(Stated::Win { who: Who::Colour(Side::parse(winner)?), reason: reason(how)? });
    }
    let mut rest = text;
    for _ in 0..MOST_WORDS_IN_A_NAME {
        let (word, after) = rest.split_once(is_space)?;
        if Action::parse(word.trim_matches(|c: char| !c.is_alphanumeric())).is_some() {
            return None;
        }
        let who = Who::parse(text[..text.len() - after.len()].trim_end_matches(|c| is_space(c) || c == ':'));
        let after = after.trim_start_matches(is_space);
        let (verb, how) = after.split_once(is_space).unwrap_or((after, ""));
        match verb.to_ascii_lowercase().as_str() {
            "wins" | "won" => return Some(Stated::Win { who, reason: reason(how)? }),
            "loses" | "lost" => return Some(Stated::Loss { who, reason: reason(how)? }),
            "resigns" | "resigned" => {
                return reason(how).map(|_| Stated::Loss { who, reason: Reason::Resignation });
            }
            "forfeits" | "forfeited" => {
                return reason(how).map(|_| Stated::Loss { who, reason: Reason::Forfeit });
            }
            _ => rest = after,
        }
    }
    None
}

/// The reason in what follows a verb, or `None` if that says anything else.
fn reason(how: &str) -> Option<Reason> {
    let mut reason = Reason::Unknown;
    for word in how.to_ascii_lowercase().split(|c: char| !c.is_alphanumeric()) {
        reason = match word {
            "r" | "resign" | "resignation" => Reason::Resignation,
            "t" | "time" | "timeout" => Reason::Timeout,
            "f" | "forfeit" => Reason::Forfeit,
            "connection" => Reason::Connection,
            _ if PLAIN_WORDS.contains(&word) || word.bytes().all(|byte| byte.is_ascii_digit()) => reason,
            _ => return None,
        };
    }
    Some(reason)
}
