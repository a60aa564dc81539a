//! What the Hex dialects have in common: they speak of colours, where Hexhall speaks of seats.

use std::fmt;

use hexhall_rules::{HexRules, Reason, Rules, Seat, Swap, cells};

use super::error::quote;
use super::replay::{Replay, too_long};
use super::{Fault, MAX_MOVES};
use crate::Record;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    Red,
    Blue,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Action {
    Place(String),
    Swap(Swap),
    Pass,
    /// A resignation or forfeit.
    Lose(Reason),
}

impl Action {
    /// A cell such as `f6`, or one of the words that SGF and lists use. A bare `swap` is pieces.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        Some(match text.as_str() {
            "swap" | "swap-pieces" => Self::Swap(Swap::Pieces),
            "swap-sides" => Self::Swap(Swap::Sides),
            "pass" => Self::Pass,
            "resign" | "resigns" => Self::Lose(Reason::Resignation),
            "forfeit" => Self::Lose(Reason::Forfeit),
            _ => cells::hex_cell(&text).map(|(column, row)| Self::Place(cells::hex_name(column, row)))?,
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Place(cell) => cell,
            Self::Swap(_) => "swap",
            Self::Pass => "pass",
            Self::Lose(_) => "resign",
        })
    }
}

#[derive(Debug, Clone)]
pub(super) struct Step {
    pub action: Action,
    /// Whose step it is, if the record says.
    pub colour: Option<Colour>,
    pub clock_ms: Option<u64>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, colour: None, clock_ms: None }
    }
}

/// A winner that a header names.
#[derive(Debug, Clone, Copy)]
pub(super) struct Verdict {
    /// The seat that started with the colour named.
    pub seat: Seat,
    pub reason: Reason,
    /// False if, after a swap of sides, the header might mean the colour of the stones instead.
    pub by_seat: bool,
    /// What a message calls it, such as `RE`.
    pub source: &'static str,
}

/// A Hex game as its record tells it, unchecked.
#[derive(Debug, Clone, Default)]
pub(super) struct Draft {
    /// The steps override `swap` and `pass`.
    pub rules: HexRules,
    pub steps: Vec<Step>,
    pub verdict: Option<Verdict>,
}

impl Draft {
    pub fn new(size: u8) -> Self {
        Self { rules: HexRules::new(size, Swap::default(), false), ..Self::default() }
    }

    pub fn push(&mut self, step: impl Into<Step>) -> Result<(), Fault> {
        if self.steps.len() >= MAX_MOVES {
            return Err(too_long());
        }
        self.steps.push(step.into());
        Ok(())
    }

    pub fn check(mut self) -> Result<Record, Fault> {
        if let Some(Step { action: Action::Swap(swap), .. }) = self.steps.get(1) {
            self.rules.swap = *swap;
        }
        self.rules.pass |= self.steps.iter().any(|step| step.action == Action::Pass);
        let mut replay = Replay::new(&Rules::Hex(self.rules.clone()))?;
        let mut red = Seat(0);
        let mut conceded = None;
        for (ply, step) in self.steps.iter().enumerate() {
            if conceded.is_some() {
                return Err(Fault::at(ply, "the record goes on after a resignation or forfeit"));
            }
            // Seats alternate through a swap of either kind.
            let on_turn = Seat((ply % 2) as u8);
            let seat =
                step.colour.map_or(on_turn, |colour| if colour == Colour::Red { red } else { rival(red) });
            if let Action::Lose(reason) = step.action {
                conceded = Some((rival(seat), reason));
                continue;
            }
            let text = step.action.to_string();
            if seat != on_turn {
                let colour = if seat == red { "Red" } else { "Blue" };
                return Err(Fault::at(ply, format!("{colour} plays {text} out of turn")));
            }
            replay.play(&text, None, step.clock_ms)?;
            if step.action == Action::Swap(Swap::Sides) {
                red = rival(red);
            }
        }
        let connected = replay.game().outcome().and_then(|outcome| Some((outcome.winner?, outcome.reason)));
        let won = settle(connected, conceded, self.verdict, red != Seat(0))?;
        replay.finish(won.map(|(winner, reason)| (reason, vec![1 + winner.0, 2 - winner.0])))
    }
}

/// The winner and the reason. The board, a resignation and the header must not contradict each other.
fn settle(
    connected: Option<(Seat, Reason)>,
    conceded: Option<(Seat, Reason)>,
    verdict: Option<Verdict>,
    sides_swapped: bool,
) -> Result<Option<(Seat, Reason)>, Fault> {
    if connected.zip(conceded).is_some_and(|(connected, conceded)| connected.0 != conceded.0) {
        return Err(Fault::new("the player who made the winning connection then resigns"));
    }
    let shown = connected.or(conceded);
    let Some(verdict) = verdict else { return Ok(shown) };
    let source = verdict.source;
    let ambiguous = sides_swapped && !verdict.by_seat;
    match shown {
        Some((winner, _)) if winner == verdict.seat || ambiguous => Ok(shown),
        Some((winner, reason)) => {
            let player = if winner == Seat(0) { "first" } else { "second" };
            Err(Fault::new(format!("the {player} player wins by {reason}, but {source} names the other")))
        }
        None if ambiguous => Err(Fault::new(format!(
            "after a swap of sides {source} could name either player; end the moves with `resign`, or remove {source}"
        ))),
        None => Ok(Some((verdict.seat, verdict.reason))),
    }
}

pub(super) fn rival(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

/// A board's size, written as `11`, `11:11` or `11x11`.
pub(super) fn size(text: &str) -> Result<u8, Fault> {
    let (columns, rows) = text.split_once([':', 'x', 'X', '×']).unwrap_or((text, text));
    match (columns.trim().parse::<u8>(), rows.trim().parse::<u8>()) {
        (Ok(columns), Ok(rows)) if columns == rows => Ok(columns),
        (Ok(columns), Ok(rows)) => Err(Fault::new(format!(
            "the board is a rectangle, {columns} by {rows}; Hexhall's boards have equal sides"
        ))),
        _ => Err(Fault::new(format!("{} is not a board size from 1 to 53", quote(text)))),
    }
}

pub(super) fn set_up(how: &str) -> Fault {
    Fault::new(format!("stones are set up with {how}, so this is a position to study, not a game to store"))
}

pub(super) fn not_a_move(ply: usize, text: &str) -> Fault {
    Fault::at(ply, format!("{} is not a Hex move such as f6, swap or resign", quote(text)))
}
