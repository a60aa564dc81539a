//! Turns, swaps, passes and the result.

use std::fmt;

use super::board::Board;
use super::{Colour, LARGEST, Point};
use crate::error::quote;
use crate::{HexPosition, HexRules, MoveError, Outcome, Reason, Seat, SetupError, Swap};

/// What a Hex player may do with a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// Place a stone.
    Place(Point),
    /// Take over the first stone.
    Swap,
    /// Do nothing.
    Pass,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Place(point) => point.fmt(f),
            Action::Swap => f.write_str("swap"),
            Action::Pass => f.write_str("pass"),
        }
    }
}

/// A game of Hex.
#[derive(Debug, Clone)]
pub struct HexGame {
    board: Board,
    swap: Swap,
    pass: bool,
    plies: u16,
    last: Option<Action>,
    red_seat: Seat,
    end: Option<(Reason, Seat)>,
}

impl HexGame {
    pub(crate) fn new(rules: &HexRules) -> Result<HexGame, SetupError> {
        let &HexRules { size, swap, pass } = rules;
        if !(1..=LARGEST).contains(&size) {
            return Err(SetupError(format!("a Hex board has 1 to {LARGEST} cells a side, not {size}")));
        }
        Ok(HexGame {
            board: Board::new(size),
            swap,
            pass,
            plies: 0,
            last: None,
            red_seat: Seat(0),
            end: None,
        })
    }

    /// The game's options.
    pub fn rules(&self) -> HexRules {
        HexRules { size: self.board.size(), swap: self.swap, pass: self.pass }
    }

    /// The stone on a cell of the board.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.board.stone(point)
    }

    /// The colour whose turn it is.
    pub fn colour_to_move(&self) -> Colour {
        self.colour_of(self.mover())
    }

    /// The stone that a swap would take over, while a swap is legal.
    pub fn swappable(&self) -> Option<Point> {
        match self.last {
            Some(Action::Place(point))
                if self.plies == 1 && self.swap != Swap::None && self.end.is_none() =>
            {
                Some(point)
            }
            _ => None,
        }
    }

    /// Seats alternate whatever is played: a swap of either kind takes a turn.
    fn mover(&self) -> Seat {
        Seat((self.plies % 2) as u8)
    }

    fn colour_of(&self, seat: Seat) -> Colour {
        if seat == self.red_seat { Colour::Red } else { Colour::Blue }
    }

    fn can_pass(&self) -> bool {
        self.pass && self.last != Some(Action::Pass)
    }

    pub(crate) fn turn(&self) -> Option<Seat> {
        self.end.is_none().then(|| self.mover())
    }

    pub(crate) fn is_in(&self, seat: Seat) -> bool {
        seat.0 < 2 && self.end.is_none_or(|(reason, winner)| reason == Reason::Connection || seat == winner)
    }

    /// Reads trimmed, lower-case text.
    pub(crate) fn parse(&self, text: &str) -> Result<Action, MoveError> {
        match (text, Point::parse(text)) {
            ("swap", _) => Ok(Action::Swap),
            ("pass", _) => Ok(Action::Pass),
            (_, Some(point)) => self.on_board(point).map(|()| Action::Place(point)),
            _ => Err(MoveError(format!(
                "{} is not a move: name a cell from a1 to {}",
                quote(text),
                self.last_cell()
            ))),
        }
    }

    fn on_board(&self, point: Point) -> Result<(), MoveError> {
        if point.is_within(self.board.size()) {
            return Ok(());
        }
        Err(MoveError(format!("{point} is off the board, which runs from a1 to {}", self.last_cell())))
    }

    fn last_cell(&self) -> Point {
        Point { column: self.board.size() - 1, row: self.board.size() - 1 }
    }

    pub(crate) fn admit(&self, action: Action) -> Result<(), MoveError> {
        let refusal = match action {
            Action::Place(point) => {
                self.on_board(point)?;
                return self.stone(point).map_or(Ok(()), |_| Err(MoveError(format!("{point} is taken"))));
            }
            Action::Swap if self.swappable().is_some() => return Ok(()),
            Action::Swap if self.swap == Swap::None => "this game has no swap rule",
            Action::Swap if self.plies == 1 => "there is no stone to swap",
            Action::Swap => "only the second move of a game may be a swap",
            Action::Pass if self.can_pass() => return Ok(()),
            Action::Pass if self.pass => "you cannot pass straight after a pass",
            Action::Pass => "this game does not allow passing",
        };
        Err(MoveError(refusal.into()))
    }

    /// Plays an action that [`HexGame::admit`] accepts.
    pub(crate) fn play(&mut self, action: Action) {
        match (action, self.swappable()) {
            (Action::Place(point), _) => {
                let won = self.board.place(point, self.colour_to_move());
                self.end = won.then(|| (Reason::Connection, self.mover()));
            }
            (Action::Swap, Some(first)) if self.swap == Swap::Pieces => {
                self.board = Board::new(self.board.size());
                self.board.place(first.mirrored(), Colour::Blue);
            }
            (Action::Swap, _) => self.red_seat = Seat(1),
            (Action::Pass, _) => {}
        }
        self.last = Some(action);
        self.plies += 1;
    }

    pub(crate) fn leave(&mut self, seat: Seat, reason: Reason) {
        self.end = Some((reason, Seat(1 - seat.0)));
    }

    pub(crate) fn legal(&self) -> impl Iterator<Item = Action> {
        let empty = self.board.points().filter(|&point| self.stone(point).is_none()).map(Action::Place);
        empty.chain(self.swappable().map(|_| Action::Swap)).chain(self.can_pass().then_some(Action::Pass))
    }

    pub(crate) fn position(&self) -> HexPosition {
        let names = |colour| self.board.stones(colour).map(|point| point.to_string()).collect();
        HexPosition {
            red: names(Colour::Red),
            blue: names(Colour::Blue),
            red_seat: self.red_seat,
            can_swap: self.swappable().is_some(),
        }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let (reason, winner) = self.end?;
        let chain = self.board.shortest_chain(self.colour_of(winner));
        Some(Outcome {
            reason,
            winner: Some(winner),
            ranks: vec![1 + winner.0, 2 - winner.0],
            path: chain.map(|chain| chain.iter().map(Point::to_string).collect()),
        })
    }

    pub(crate) fn perft(&self, depth: u8) -> u64 {
        let after = |action| {
            let mut next = self.clone();
            next.play(action);
            next.perft(depth - 1)
        };
        match depth {
            _ if self.end.is_some() => 0,
            ..=1 => self.legal().count() as u64,
            _ => self.legal().map(after).sum(),
        }
    }
}
