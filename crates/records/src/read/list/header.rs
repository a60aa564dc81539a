//! What stands above a list, as PGN's tags or as lines such as `Event: Spring Cup`.

use hexhall_rules::{Reason, Seat, Swap};

use super::result::{self, Stated, Who};
use super::token::{Side, Token, Tokens};
use crate::read::error::quote;
use crate::read::tags::Tags;
use crate::read::{Fault, hex, text};

/// The keys that people type, each with its tag.
const KEYS: [(&str, &str); 19] = [
    ("event", "Event"),
    ("tournament", "Event"),
    ("round", "Round"),
    ("site", "Site"),
    ("place", "Site"),
    ("location", "Site"),
    ("date", "Date"),
    ("black", "Black"),
    ("white", "White"),
    ("red", "Red"),
    ("blue", "Blue"),
    ("first", "First"),
    ("player 1", "First"),
    ("second", "Second"),
    ("player 2", "Second"),
    ("result", "Result"),
    ("winner", "Winner"),
    ("swap", "Swap"),
    ("initialboard", "InitialBoard"),
];
const PLAYERS: [&str; 6] = ["Black", "White", "Red", "Blue", "First", "Second"];

/// The tag and the value of a line such as `Event: Spring Cup`.
pub(super) fn parse(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once(':')?;
    let (_, tag) = KEYS.into_iter().find(|(name, _)| key.trim().eq_ignore_ascii_case(name))?;
    let is_move = matches!(Tokens::new(value).next(), Some(Token::Move(_) | Token::Swap | Token::Result(_)));
    (!is_move || !PLAYERS.contains(&tag)).then_some((tag, value.trim()))
}

#[derive(Default)]
pub(super) struct Header<'a> {
    pub tags: Tags<'a>,
    /// Whether the list is under PGN's tags, where White moves first.
    pub is_pgn: bool,
    /// Whether a move's label has shown that Black moves first after all.
    pub black_began: bool,
    /// Whether a move is labelled Red, so that `B` is Blue.
    pub has_red: bool,
    /// By seat, the names that label moves.
    pub labels: [Option<&'a str>; 2],
}

impl<'a> Header<'a> {
    /// Of two lines with one key, the one nearer to the moves counts.
    pub fn add(&mut self, key: &'static str, value: &'a str, is_above: bool) {
        if is_above {
            self.tags.entries.retain(|(tag, _)| !tag.eq_ignore_ascii_case(key));
        }
        if self.tags.get(key).is_none() {
            self.tags.entries.push((key, value.to_owned()));
        }
    }

    /// Refuses what Hexhall's games cannot have.
    pub fn check(&self) -> Result<(), Fault> {
        if self.tags.get("InitialBoard").is_some() {
            return Err(hex::set_up("InitialBoard"));
        }
        match self.tags.get("First").filter(|first| is_any(first, &["h", "horizontal", "blue"])) {
            Some(first) => Err(Fault::new(format!(
                "First is {}, but in Hexhall the first player joins the top to the bottom",
                quote(first)
            ))),
            None => Ok(()),
        }
    }

    /// The size in a tag.
    pub fn size(&self) -> Option<&str> {
        let in_text = |tag| self.tags.get(tag).filter(|_| self.is_pgn).and_then(super::line::size);
        let stated = ["Size", "BoardSize", "SZ"].into_iter().find_map(|tag| self.tags.get(tag));
        stated
            .map(|size| super::line::size(size).unwrap_or(size))
            .or_else(|| in_text("Variant").or(in_text("Board")))
    }

    /// The kind of swap, if it is stated.
    pub fn swap(&self) -> Option<Swap> {
        let swap = self.tags.get("Swap")?;
        let kinds = [
            (&["sides"][..], Swap::Sides),
            // Six writes 1, and mirrors the stone.
            (&["pieces", "1"], Swap::Pieces),
            (&["0", "no", "none", "off", "false"], Swap::None),
        ];
        kinds.into_iter().find(|(names, _)| is_any(swap, names)).map(|(_, kind)| kind)
    }

    /// Black moves first in Hex. But PGN has White first, and so has whoever names White above Black.
    fn white_begins(&self) -> bool {
        let place = |name| self.tags.entries.iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name));
        let by_order = match (place("White"), place("Black")) {
            (Some(white), Some(black)) => self.is_pgn || white < black,
            (white, black) => self.is_pgn && white.or(black).is_some(),
        };
        let is = |colour| {
            self.tags
                .get("First")
                .is_some_and(|first| is_any(first, &[colour, self.tags.get(colour).unwrap_or(colour)]))
        };
        !self.black_began && !is("Black") && (is("White") || by_order)
    }

    /// The seat that begins with this colour.
    pub fn seat(&self, side: Side) -> Seat {
        Seat(match side {
            Side::Red => 0,
            Side::Blue => 1,
            Side::BlackOrBlue if self.has_red || self.tags.get("Red").is_some() => 1,
            Side::Black | Side::BlackOrBlue => self.white_begins().into(),
            Side::White => (!self.white_begins()).into(),
        })
    }

    /// By seat, the values of the players' tags with this suffix.
    pub fn by_seat(&self, suffix: &str) -> [Option<&str>; 2] {
        let colours = if self.white_begins() { ["White", "Black"] } else { ["Black", "White"] };
        let is_name = |value: &&str| {
            !is_any(value, &["", "?", "v", "vertical"]) && Side::parse(value).is_none_or(|_| value.len() == 1)
        };
        [0, 1].map(|seat| {
            let keys =
                [["Seat0", "Seat1"][seat], colours[seat], ["Red", "Blue"][seat], ["First", "Second"][seat]];
            keys.into_iter().find_map(|key| self.tags.get(&format!("{key}{suffix}")).filter(is_name))
        })
    }

    pub fn names(&self) -> [Option<String>; 2] {
        // One label alone, as in `Opening: a3`, need not be a name.
        let labels = if self.labels.contains(&None) { [None; 2] } else { self.labels };
        let tagged = self.by_seat("");
        [0, 1].map(|seat| tagged[seat].or(labels[seat]).and_then(text::name))
    }

    /// The seat that a result speaks of, if that can be told.
    pub fn seat_of(&self, who: Who<'_>) -> Option<Seat> {
        match who {
            Who::Seat(seat) => Some(seat),
            Who::Colour(side) => Some(self.seat(side)),
            Who::Name(name) => {
                let is_named = |own: &Option<String>| {
                    own.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
                };
                match self.names().each_ref().map(is_named) {
                    [true, false] => Some(Seat(0)),
                    [false, true] => Some(Seat(1)),
                    _ => None,
                }
            }
        }
    }
}

/// What the value of `Result` or `Winner` says; `None` if that there is no result.
pub(super) fn stated(value: &str) -> Option<Stated<'_>> {
    let win = |who| Stated::Win { who, reason: Reason::Unknown };
    let score = || result::score(value).map(|(_, stated)| stated);
    match value {
        _ if is_any(value, &["", "*", "?", "-", "none", "unknown", "unfinished", "void"]) => None,
        _ if is_any(value, &["draw", "drawn"]) => Some(Stated::Draw),
        // Each seat's rank, as in Hexhall's PGN.
        "1-2" => Some(win(Who::Seat(Seat(0)))),
        "2-1" => Some(win(Who::Seat(Seat(1)))),
        _ => Some(result::sentence(value).or_else(score).unwrap_or(win(Who::parse(value)))),
    }
}

fn is_any(value: &str, names: &[&str]) -> bool {
    names.iter().any(|name| value.eq_ignore_ascii_case(name))
}
