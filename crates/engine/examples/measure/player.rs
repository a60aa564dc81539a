//! One side of a match: a variant of the engine, or `gtp=COMMAND` for another program.

use hexhall_engine::{Analysis, Board, Budget, Cell, Engine, Position, SwapStage};
use hexhall_rules::internal::Action;

use crate::Result;
use crate::gtp::Program;
use crate::variant::Variant;

pub enum Entrant {
    Variant(Box<Variant>),
    Program(Program),
}

/// An entrant during one game.
pub enum Player<'a> {
    Engine(Box<Engine<'a>>, Budget<'static>),
    Program(&'a mut Program),
}

impl Entrant {
    pub fn new(text: &str) -> Result<Entrant> {
        Ok(match text.strip_prefix("gtp=") {
            Some(command) => Entrant::Program(Program::start(command)?),
            None => Entrant::Variant(Box::new(text.parse()?)),
        })
    }

    pub fn new_game(&mut self, board: &Board, seed: u64) -> Result<Player<'_>> {
        Ok(match self {
            Entrant::Variant(variant) => {
                Player::Engine(Box::new(variant.engine(seed)), Budget { stops_early: true, ..variant.budget })
            }
            Entrant::Program(program) => {
                program.new_game(board)?;
                Player::Program(program)
            }
        })
    }
}

impl Player<'_> {
    /// Reports a move that this player did not choose.
    pub fn tell(&mut self, board: &Board, cell: Cell) -> Result<()> {
        match self {
            Player::Engine(..) => Ok(()),
            Player::Program(program) => program.tell(board, cell),
        }
    }

    /// None if it resigns, which the engine does when it has proved that it loses.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Cell>> {
        match self {
            Player::Engine(engine, budget) => {
                let analysis =
                    engine.analyse(&Position { board: board.clone(), swap: SwapStage::Over }, *budget);
                let is_lost = analysis.is_proved && analysis.chance < 0.5;
                Ok(best_cell(&analysis, board).filter(|_| !is_lost))
            }
            Player::Program(program) => program.choose(board),
        }
    }
}

pub fn best_cell(analysis: &Analysis, board: &Board) -> Option<Cell> {
    match analysis.best()? {
        Action::Place(point) => Some(board.cell(point)),
        _ => None,
    }
}
