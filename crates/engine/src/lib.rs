//! The level 6 Hex engine. Internal to Hexhall: nothing here is promised.
//!
//! Most callers want [`analyse`]. `docs/contributing/engine.md` says how the engine works and how it is trained.
//!
//! ```
//! use hexhall_engine::{Budget, analyse};
//! use hexhall_rules::{Game, Rules};
//!
//! let mut game = Game::new(&Rules::hex(4))?;
//! game.play(game.parse("b3")?)?;
//! let verdict = analyse(&game, Budget::simulations(1_000), 1).unwrap();
//! // The second player wins, by swapping.
//! assert_eq!((verdict.chances, verdict.analysis.is_proved), ([0.0, 1.0], true));
//! assert_eq!(verdict.analysis.best().unwrap().to_string(), "swap");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bit_set;
mod board;
mod budget;
pub mod connections;
mod engine;
pub mod network;
mod opening;
mod position;
pub mod search;

use hexhall_rules::Game;

pub use analysis::{Analysis, Line};
pub use board::{Board, Cell};
pub use budget::Budget;
pub use engine::Engine;
pub use position::{Position, SwapStage};

/// An analysis, with the chances given by seat.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// Each seat's chance of winning.
    pub chances: [f32; 2],
    /// Whether that is proved, and the best lines for the seat on turn.
    pub analysis: Analysis,
}

/// Searches the position of a game. None unless it is a game of Hex that is still going on.
pub fn analyse(game: &Game, budget: Budget, seed: u64) -> Option<Verdict> {
    let analysis = Engine::new(seed).analyse(&Position::of(game)?, budget);
    let mut chances = [1.0 - analysis.chance; 2];
    chances[game.turn()?.index()] = analysis.chance;
    Some(Verdict { chances, analysis })
}
