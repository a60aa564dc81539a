//! One interface to both games.

use crate::chexs::{ChexsGame, Step};
use crate::error::quote;
use crate::hex::HexGame;
use crate::moves::Entry;
use crate::{Army, Move, MoveError, Outcome, Position, Reason, Rules, Seat, SetupError};

/// Longer text is refused unread.
const LONGEST_MOVE: usize = 32;

/// A game of Hex or Chexs, in play or finished.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) state: State,
    stopped: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum State {
    Hex(HexGame),
    Chexs(Box<ChexsGame>),
}

impl Game {
    /// Starts a game. One that starts from a setup may be over at once.
    pub fn new(rules: &Rules) -> Result<Game, SetupError> {
        let state = match rules {
            Rules::Hex(rules) => State::Hex(HexGame::new(rules)?),
            Rules::Chexs(rules) => State::Chexs(Box::new(ChexsGame::new(rules)?)),
            Rules::Unknown => return Err(SetupError("those rules are from a later version".into())),
        };
        Ok(Game { state, stopped: false })
    }

    /// The rules as given, with the number of Chexs players filled in.
    pub fn rules(&self) -> Rules {
        match &self.state {
            State::Hex(hex) => Rules::Hex(hex.rules()),
            State::Chexs(chexs) => Rules::Chexs(chexs.rules()),
        }
    }

    /// How many seats the game started with.
    pub fn seats(&self) -> u8 {
        match &self.state {
            State::Hex(_) => 2,
            State::Chexs(chexs) => chexs.board().seats(),
        }
    }

    /// The seat to move; none once the game is over or stopped.
    pub fn turn(&self) -> Option<Seat> {
        match &self.state {
            _ if self.stopped => None,
            State::Hex(hex) => hex.turn(),
            State::Chexs(chexs) => chexs.board().turn(),
        }
    }

    /// Whether this is a seat of the game that has neither left nor been knocked out.
    pub fn is_in(&self, seat: Seat) -> bool {
        match &self.state {
            State::Hex(hex) => hex.is_in(seat),
            State::Chexs(chexs) => chexs.board().is_in(seat),
        }
    }

    /// Reads a move or a departure, without asking whether it is legal.
    ///
    /// Case and surrounding spaces do not matter, and `e2f5` may be written `e2-f5`, `e2xf5` or `e2 f5`.
    pub fn parse(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        let mut buffer = [0; LONGEST_MOVE];
        let Some(lower) = buffer.get_mut(..text.len()) else {
            return Err(MoveError(format!("{} is too long to be a move", quote(text))));
        };
        lower.copy_from_slice(text.as_bytes());
        lower.make_ascii_lowercase();
        // Changing the case of ASCII letters keeps UTF-8 valid.
        let text = str::from_utf8(lower).unwrap_or(text);
        if let Some(departure) = Move::parse_departure(text, self.seats()) {
            return departure;
        }
        match &self.state {
            State::Hex(hex) => hex.parse(text).map(|action| Move(Entry::Hex(action))),
            State::Chexs(chexs) => Step::parse(chexs.board().geometry(), text).map(|step| chexs.entry(step)),
        }
    }

    /// Whether the move is legal and, if so, which armies it would lose: none unless it is costly.
    pub fn check(&self, mv: Move) -> Result<Vec<Army>, MoveError> {
        self.admit(mv)?;
        Ok(match (&self.state, mv.0) {
            (State::Chexs(chexs), Entry::Chexs(_, step)) => chexs.board().losses(step),
            _ => Vec::new(),
        })
    }

    /// Plays a move for the seat on turn, or a departure for any seat. A refusal changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.admit(mv)?;
        match (&mut self.state, mv.0) {
            (State::Hex(hex), Entry::Hex(action)) => hex.play(action),
            (State::Hex(hex), Entry::Departure(seat, how)) => hex.leave(seat, how.reason()),
            (State::Chexs(chexs), Entry::Chexs(_, step)) => chexs.play(step),
            (State::Chexs(chexs), Entry::Departure(seat, how)) => chexs.leave(seat, how.reason()),
            _ => return Err(foreign(mv)),
        }
        Ok(())
    }

    fn admit(&self, mv: Move) -> Result<(), MoveError> {
        if self.turn().is_none() {
            return Err(MoveError("the game is over".into()));
        }
        match (&self.state, mv.0) {
            (_, Entry::Departure(seat, _)) if self.is_in(seat) => Ok(()),
            (_, Entry::Departure(seat, _)) => Err(MoveError(format!("seat {seat} is not in the game"))),
            (State::Hex(hex), Entry::Hex(action)) => hex.admit(action),
            (State::Chexs(chexs), Entry::Chexs(_, step)) if chexs.entry(step) == mv => {
                chexs.board().admit(step)
            }
            _ => Err(foreign(mv)),
        }
    }

    /// Every legal move of the seat on turn, with `swap` and `pass` where allowed, and no departures.
    pub fn legal(&self) -> Vec<Move> {
        match &self.state {
            _ if self.turn().is_none() => Vec::new(),
            State::Hex(hex) => hex.legal().map(|action| Move(Entry::Hex(action))).collect(),
            State::Chexs(chexs) => {
                let mut moves = Vec::with_capacity(64);
                chexs.board().each_legal(|step| moves.push(chexs.entry(step)));
                moves
            }
        }
    }

    /// The legal moves that would lose armies, each with the armies lost.
    pub fn costly(&self) -> Vec<(Move, Vec<Army>)> {
        match &self.state {
            State::Chexs(chexs) if self.turn().is_some() => chexs.costly(),
            _ => Vec::new(),
        }
    }

    /// Whether clients need the position and the legal and costly moves after every move, as they
    /// cannot easily work them out: true for Chexs.
    pub fn needs_hints(&self) -> bool {
        matches!(self.state, State::Chexs(_))
    }

    /// What stands on the board now.
    pub fn position(&self) -> Position {
        match &self.state {
            State::Hex(hex) => {
                let mut position = hex.position();
                position.can_swap &= !self.stopped;
                Position::Hex(position)
            }
            State::Chexs(chexs) => {
                let mut position = chexs.board().position();
                position.turn = self.turn();
                Position::Chexs(position)
            }
        }
    }

    /// The result, once the moves and departures played have ended the game.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.state {
            State::Hex(hex) => hex.outcome(),
            State::Chexs(chexs) => chexs.board().outcome(),
        }
    }

    /// The result if the remaining seats drew now; none for Hex, which has no draws.
    pub fn draw(&self, reason: Reason) -> Option<Outcome> {
        match &self.state {
            State::Hex(_) => None,
            State::Chexs(chexs) => Some(chexs.board().standings(reason, None)),
        }
    }

    /// Ends play from outside, as an abort or an agreed draw does. Nobody is on turn afterwards, and
    /// [`Game::outcome`] stays as it was.
    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// The number of legal move sequences of this length, which tests and times a move generator.
    pub fn perft(&self, depth: u8) -> u64 {
        match &self.state {
            _ if depth == 0 => 1,
            _ if self.turn().is_none() => 0,
            State::Hex(hex) => hex.perft(depth),
            State::Chexs(chexs) => chexs.perft(depth),
        }
    }
}

fn foreign(mv: Move) -> MoveError {
    MoveError(format!("{mv} is a move on another board"))
}
