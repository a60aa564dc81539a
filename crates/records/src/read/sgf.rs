//! What an SGF game means, in the dialects of HexGui, benzene, twogtp, Little Golem and PlayHex.

use hexhall_protocol::Clock;
use hexhall_rules::{HexRules, Reason, Rules, Seat, Swap, cells};

use super::annotations::{Annotations, MAIN};
use super::error::quote;
use super::hex::{self, Action, Colour, Draft, Step, Verdict};
use super::sgf_tree::{self, Line, Property};
use super::stones::Board;
use super::{Decoding, Fault, Reading, date, text};
use crate::{Notes, Record};

pub(super) fn read(text: &str, decoding: Decoding) -> Reading {
    let (used, lines) = sgf_tree::lines(text);
    let record = lines.and_then(|mut lines| {
        let sgf = Sgf { main: lines.remove(0).properties, variations: lines };
        decoding.check_sgf(&text[..used], sgf.get("CA"))?;
        sgf.record()
    });
    (used, record)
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

struct Sgf {
    main: Vec<Property>,
    variations: Vec<Line>,
}

impl Sgf {
    fn record(&self) -> Result<Record, Fault> {
        let writer = self.writer();
        self.check_header(writer)?;
        let mut draft = self.get("SZ").map(hex::size).transpose()?.map(Draft::new).unwrap_or_default();
        if self.main.iter().any(is_set_up) {
            return Err(self.as_position(writer, draft.rules.size));
        }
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
        let mut record = draft.check()?;
        let mut annotations = Annotations::default();
        record.names = ["PB", "PW"].map(|name| self.get(name).and_then(text::name)).into();
        record.notes = self.notes(writer, &mut annotations);
        self.annotate(writer, &record, &mut annotations);
        record.date = self.get("DT").and_then(|written| date::read(written, &mut annotations));
        match (self.clock(), self.get("TM"), self.get("OT")) {
            (Some(clock), ..) => record.clock = Some(clock),
            (None, Some(main), Some(overtime)) => {
                annotations.comment_on_game(&format!("Time control: {main} seconds, {overtime}"));
            }
            _ => {}
        }
        annotations.add_to(record)
    }

    /// The refusal of a record with set-up stones, with the position at the end of its main line.
    fn as_position(&self, writer: Writer, size: u8) -> Fault {
        let end = board_after(&self.main, writer, size).and_then(|board| board.as_moves());
        hex::set_up("AB, AW or AE").with_position(end).with_study(self.with_stones_as_moves(writer, size))
    }

    /// The record with moves and passes in place of the stones that are set up before its first move, and their number.
    fn with_stones_as_moves(&self, writer: Writer, size: u8) -> Option<(Record, usize)> {
        let (head, rest) =
            self.main.split_at(self.main.iter().position(Property::is_move).unwrap_or(self.main.len()));
        if rest.iter().any(is_set_up) || writer == Writer::LittleGolem {
            return None;
        }
        let mut board = board_after(head, writer, size)?;
        rest.iter().take(1).for_each(|first| board.set_turn(colour(writer, first)));
        let moves = board.as_moves()?.moves;
        let preset = moves.len();
        let stone = |(ply, value): (usize, String)| Property {
            node: usize::MAX - ply,
            name: ["B", "W"][ply % 2],
            value,
        };
        let head = head.iter().filter(|property| !is_set_up(property)).cloned();
        let main = head.chain(moves.into_iter().enumerate().map(stone)).chain(rest.iter().cloned()).collect();
        let mut variations = self.variations.clone();
        variations.iter_mut().for_each(|line| line.ply += preset);
        let mut record = Sgf { main, variations }.record().ok()?;
        record.rules = Rules::Hex(HexRules::new(size, Swap::None, true));
        let swaps = |text: &String| text == "swap";
        let has_swap = record.moves.iter().any(|entry| swaps(&entry.mv.to_string()))
            || record.notes.variations.iter().any(|line| line.moves.iter().any(swaps));
        (!has_swap).then_some((record, preset))
    }

    fn notes(&self, writer: Writer, annotations: &mut Annotations) -> Notes {
        // Little Golem writes `null` for a game outside any event.
        let label = |name| {
            self.get(name)
                .filter(|value| writer != Writer::LittleGolem || *value != "null")
                .and_then(text::label)
        };
        let numbered = |name| self.get(name)?.strip_prefix("game #").and_then(text::label);
        let game_number = match writer {
            Writer::Hexhall => numbered("SO"),
            Writer::LittleGolem => numbered("GC"),
            _ => label("GN"),
        };
        if writer != Writer::LittleGolem || game_number.is_none() {
            annotations.comment_on_game(self.get("GC").unwrap_or_default());
        }
        let mut notes =
            Notes { ratings: text::ratings(["BR", "WR"].map(|name| self.get(name))), ..Notes::default() };
        notes.unlisted = self.get("HV").is_some_and(|visibility| visibility.eq_ignore_ascii_case("unlisted"));
        let info = &mut notes.info;
        (info.event, info.round, info.place, info.number) =
            (label("EV"), label("RO"), label("PC"), game_number);
        notes
    }

    /// Collects the comments and the variations.
    fn annotate(&self, writer: Writer, record: &Record, annotations: &mut Annotations) {
        let swaps_sides = matches!(&record.rules, Rules::Hex(rules) if rules.swap == Swap::Sides);
        // For each line so far, whether its second move is a swap of sides.
        let mut swapped: Vec<bool> = Vec::new();
        let variations = self.variations.iter().map(|line| (Some((line.parent, line.ply)), &line.properties));
        for (start, properties) in [(None, &self.main)].into_iter().chain(variations) {
            let line = start.map_or(MAIN, |(parent, ply)| annotations.branch(parent, ply));
            let mut ply = start.map_or(0, |(_, ply)| ply);
            let mut sides_swapped = start.is_some_and(|(parent, ply)| ply > 1 && swapped[parent]);
            for node in properties.chunk_by(|a, b| a.node == b.node) {
                for property in node.iter().filter(|property| property.is_move() || is_set_up(property)) {
                    let mv = spell(writer, property, ply, sides_swapped);
                    sides_swapped |= swaps_sides && ply == 1 && mv == "swap";
                    annotations.add_move(line, &mv);
                    ply += 1;
                }
                for comment in node.iter().filter(|property| matches!(property.name, "C" | "N")) {
                    annotations.comment(line, &comment.value);
                }
            }
            swapped.push(sides_swapped);
        }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.main.iter().find(|property| property.name == name).map(|property| property.value.trim())
    }

    fn first_move(&self) -> Option<&Property> {
        self.main.iter().find(|property| property.is_move())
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
            let mut values = self.main.iter().filter(|property| property.name == name);
            let first = values.next();
            if let Some((first, second)) = first.zip(values.next())
                && (first.value != second.value || (name == "FF" && first.node != second.node))
            {
                return Err(Fault::new(format!("{name} is given twice; have two games run together?")));
            }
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
        for node in self.main.chunk_by(|a, b| a.node == b.node) {
            let ply = draft.steps.len();
            let mut moves = node.iter().filter(|property| property.is_move());
            let Some(mv) = moves.next() else { continue };
            if moves.next().is_some() {
                return Err(Fault::at(ply, "one node holds two moves; is a `;` missing?"));
            }
            let left = node.iter().find(|property| timed && property.name.strip_suffix('L') == Some(mv.name));
            draft.push(Step {
                action: action(writer, mv).ok_or_else(|| hex::not_a_move(ply, &mv.value))?,
                colour: Some(colour(writer, mv)),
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
        let by_seat = matches!(writer, Writer::Benzene | Writer::Hexhall);
        Ok(Some(Verdict { seat, reason, by_seat, source: "RE" }))
    }

    /// `None` also for a kind of clock that Hexhall does not have, and for another program's byo-yomi, whose times
    /// left do not count the periods.
    fn clock(&self) -> Option<Clock> {
        let initial = u32::try_from(text::millis(self.get("TM")?)? / 1000).ok()?;
        let whole = self.get("OT").unwrap_or_default().to_ascii_lowercase();
        let (overtime, periods) = match whole.split_once(" then ") {
            Some((first, periods)) => {
                (first, Some(super::tags::overtime(periods.strip_suffix(" byo-yomi")?)?))
            }
            None if initial > 0 => (&*whole, None),
            None => return None,
        };
        let (added, cap) = match overtime.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            [] => ("0", None),
            ["fischer", added] | ["fischer", added, "uncapped"] | [added, "fischer"] => (added, None),
            ["fischer", added, "capped"] => (added, Some(initial)),
            ["fischer", added, "capped", cap] => (added, Some(cap.parse().ok()?)),
            ["per", "move"] => return Some(Clock::new_correspondence(initial)),
            _ => return None,
        };
        Some(Clock::new_live(initial, added.parse().ok()?).capped(cap).with_overtime(periods))
    }
}

fn board_after(properties: &[Property], writer: Writer, size: u8) -> Option<Board> {
    let mut board = Board::new(size)?;
    for property in properties {
        let stone = match property.name {
            "AB" => Some(Colour::Red),
            "AW" => Some(Colour::Blue),
            "AE" => None,
            "PL" => {
                let is_white = text::starts_with(property.value.trim(), "w");
                board.set_turn(if is_white { Colour::Blue } else { Colour::Red });
                continue;
            }
            _ => {
                if property.is_move() {
                    board.play(colour(writer, property), action(writer, property)?)?;
                }
                continue;
            }
        };
        board.set(&letter_pair(&property.value).unwrap_or_else(|| property.value.clone()), stone)?;
    }
    Some(board)
}

fn action(writer: Writer, mv: &Property) -> Option<Action> {
    match (writer, letter_pair(&mv.value)) {
        (Writer::LittleGolem, Some(cell)) => Some(Action::Place(cell)),
        (Writer::LittleGolem, None) => Action::parse(&mv.value).filter(|a| !matches!(a, Action::Place(_))),
        _ => Action::parse(&mv.value),
    }
}

fn colour(writer: Writer, mv: &Property) -> Colour {
    if (mv.name == "B") != (writer == Writer::LittleGolem) { Colour::Red } else { Colour::Blue }
}

/// A move as Hexhall spells it. What is out of turn or no move stays SGF, and so cannot be played.
fn spell(writer: Writer, property: &Property, ply: usize, sides_swapped: bool) -> String {
    let seat = usize::from((colour(writer, property) == Colour::Red) == sides_swapped);
    match action(writer, property).filter(|_| property.is_move()) {
        Some(Action::Lose(_)) => format!("resign:{seat}"),
        Some(action) if seat == ply % 2 => action.to_string(),
        _ => format!("{}[{}]", property.name, property.value),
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

fn is_set_up(property: &Property) -> bool {
    matches!(property.name, "AB" | "AW" | "AE")
}

/// The cell that two letters name, column then row.
fn letter_pair(value: &str) -> Option<String> {
    let index = |letter: &u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    let [column, row] = value.trim().as_bytes() else { return None };
    Some(cells::hex_name(index(column)?, index(row)?))
}
