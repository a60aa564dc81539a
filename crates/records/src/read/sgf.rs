//! What an SGF game means, in the dialects of HexGui, benzene, twogtp, Little Golem and PlayHex.

use hexhall_protocol::Clock;
use hexhall_rules::{Reason, Seat, Swap, cells};

use super::error::quote;
use super::hex::{self, Action, Colour, Draft, Step, Verdict};
use super::sgf_tree::{self, Property};
use super::{Fault, Reading, text};
use crate::Record;

pub(super) fn read(text: &str) -> Reading {
    let (used, properties) = sgf_tree::main_line(text);
    (used, properties.and_then(|properties| Sgf(properties).record()))
}

/// The program that wrote a record, where that changes its meaning.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    /// Two-letter cells, and W moves first.
    LittleGolem,
    /// Every swap is of sides, `RE` names the starting seat, and `BL` is the time used.
    Benzene,
    /// Every swap is of sides.
    OldHexGui,
    /// `RE` names the starting seat, and `RU` holds the options.
    Hexhall,
    Other,
}

struct Sgf(Vec<Property>);

impl Sgf {
    fn record(&self) -> Result<Record, Fault> {
        let writer = self.writer();
        self.check_header(writer)?;
        let mut draft = self.get("SZ").map(hex::size).transpose()?.map(Draft::new).unwrap_or_default();
        if writer == Writer::Hexhall {
            for option in self.get("RU").unwrap_or_default().split_whitespace() {
                match option.to_ascii_lowercase().as_str() {
                    "swap-sides" => draft.rules.swap = Swap::Sides,
                    "no-swap" => draft.rules.swap = Swap::None,
                    "pass" => draft.rules.pass = true,
                    _ => {}
                }
            }
        }
        self.add_steps(writer, &mut draft)?;
        settle_swap(writer, &mut draft.steps);
        draft.verdict = self.verdict(writer)?;
        Ok(Record {
            names: ["PB", "PW"].map(|name| self.get(name).and_then(text::name)).into(),
            date: self.get("DT").and_then(text::date),
            clock: self.clock(),
            ..draft.check()?
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|property| property.name == name).map(|property| property.value.trim())
    }

    fn first_move(&self) -> Option<&Property> {
        self.0.iter().find(|property| is_move(property))
    }

    fn writer(&self) -> Writer {
        let has = |name, part| self.get(name).is_some_and(|value| text::find(value, part).is_some());
        let little_golem = match self.first_move() {
            Some(first) if letter_pair(&first.value).is_some() => {
                first.name == "W" && self.get("KM").is_none()
            }
            Some(first) if matches!(Action::parse(&first.value), Some(Action::Place(_))) => false,
            _ => self.get("GM").is_none() && has("SO", "littlegolem"),
        };
        if little_golem {
            Writer::LittleGolem
        } else if has("AP", "Hexhall") {
            Writer::Hexhall
        } else if has("AP", "benzene") || has("US", "twogtp") {
            Writer::Benzene
        } else if has("AP", "HexGui:0.9") || has("AP", "HexGui:1.0") {
            Writer::OldHexGui
        } else {
            Writer::Other
        }
    }

    fn check_header(&self, writer: Writer) -> Result<(), Fault> {
        for name in ["FF", "GM", "SZ", "RE", "PB", "PW"] {
            let mut values = self.0.iter().filter(|property| property.name == name);
            let first = values.next();
            if let Some((first, second)) = first.zip(values.next())
                && (first.value != second.value || (name == "FF" && first.node != second.node))
            {
                return Err(Fault::new(format!("{name} is given twice; have two games run together?")));
            }
        }
        if self.0.iter().any(|property| matches!(property.name, "AB" | "AW" | "AE")) {
            return Err(Fault::new(
                "stones are set up with AB, AW or AE; Hexhall's games start on an empty board",
            ));
        }
        let could_be_go = self.first_move().is_none_or(|first| letter_pair(&first.value).is_some());
        match self.get("GM") {
            Some("11") => Ok(()),
            Some(other) => Err(Fault::new(format!("this is not Hex: GM is {}, and Hex is 11", quote(other)))),
            None if could_be_go && writer != Writer::LittleGolem => {
                Err(Fault::new("nothing shows that this is Hex: it has no GM[11], and no move such as B[f6]"))
            }
            None => Ok(()),
        }
    }

    fn add_steps(&self, writer: Writer, draft: &mut Draft) -> Result<(), Fault> {
        let timed = writer == Writer::Hexhall || (self.get("TM").is_some() && writer != Writer::Benzene);
        for node in self.0.chunk_by(|a, b| a.node == b.node) {
            let ply = draft.steps.len();
            let mut moves = node.iter().filter(|property| is_move(property));
            let Some(mv) = moves.next() else { continue };
            if moves.next().is_some() {
                return Err(Fault::at(ply, "one node holds two moves; is a `;` missing?"));
            }
            let action = match (writer, letter_pair(&mv.value)) {
                (Writer::LittleGolem, Some(cell)) => Some(Action::Place(cell)),
                (Writer::LittleGolem, None) => {
                    Action::parse(&mv.value).filter(|a| !matches!(a, Action::Place(_)))
                }
                _ => Action::parse(&mv.value),
            };
            let red = (mv.name == "B") != (writer == Writer::LittleGolem);
            let left = node.iter().find(|property| timed && property.name.strip_suffix('L') == Some(mv.name));
            draft.push(Step {
                action: action.ok_or_else(|| hex::not_a_move(ply, &mv.value))?,
                colour: Some(if red { Colour::Red } else { Colour::Blue }),
                clock_ms: left.and_then(|left| text::millis(&left.value)),
            })?;
        }
        Ok(())
    }

    fn verdict(&self, writer: Writer) -> Result<Option<Verdict>, Fault> {
        let written = self.get("RE").unwrap_or_default();
        let result = written.to_ascii_lowercase();
        let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
        let seat = match winner.trim() {
            "" | "?" | "void" | "null" if how.is_empty() => return Ok(None),
            "b" => Seat(0),
            "w" => Seat(1),
            _ => return Err(Fault::new(format!("RE is {}, which is no Hex result", quote(written)))),
        };
        let reason = match how.trim() {
            "r" | "resign" => Reason::Resignation,
            "t" | "time" => Reason::Timeout,
            "f" | "forfeit" => Reason::Forfeit,
            _ => Reason::Unknown,
        };
        Ok(Some(Verdict { seat, reason, by_seat: matches!(writer, Writer::Benzene | Writer::Hexhall) }))
    }

    /// `None` also for a kind of clock that Hexhall does not have, such as byo-yomi.
    fn clock(&self) -> Option<Clock> {
        let initial = u32::try_from(text::millis(self.get("TM")?)? / 1000).ok().filter(|time| *time > 0)?;
        let overtime = self.get("OT").unwrap_or_default().to_ascii_lowercase();
        match overtime.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [] => Some(Clock::new_live(initial, 0)),
            ["fischer", added] | ["fischer", added, "capped" | "uncapped"] | [added, "fischer"] => {
                Some(Clock::new_live(initial, added.parse().ok()?))
            }
            ["per", "move"] => Some(Clock::new_correspondence(initial)),
            _ => None,
        }
    }
}

/// Older programs write `swap-pieces` and mean sides. The next node tells: the same colour again is sides.
fn settle_swap(writer: Writer, steps: &mut [Step]) {
    let [_, swap, rest @ ..] = steps else { return };
    let sides = match rest.first() {
        _ if writer == Writer::LittleGolem => false,
        Some(next) => next.colour == swap.colour,
        None => matches!(writer, Writer::Benzene | Writer::OldHexGui),
    };
    if sides && matches!(swap.action, Action::Swap(_)) {
        swap.action = Action::Swap(Swap::Sides);
    }
}

fn is_move(property: &Property) -> bool {
    matches!(property.name, "B" | "W")
}

/// The cell that two letters name, column then row.
fn letter_pair(value: &str) -> Option<String> {
    let index = |letter: &u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    let [column, row] = value.trim().as_bytes() else { return None };
    Some(cells::hex_name(index(column)?, index(row)?))
}
