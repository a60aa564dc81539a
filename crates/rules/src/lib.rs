#![doc = include_str!("../README.md")]

pub mod cells;
mod chexs;
mod error;
mod game;
mod hex;
#[doc(hidden)]
pub mod internal;
mod moves;
mod outcome;
mod position;
mod rules;
mod seat;

pub use error::{MoveError, SetupError};
pub use game::Game;
pub use moves::Move;
pub use outcome::{Outcome, Reason};
pub use position::{ArmyPosition, ChexsPosition, HexPosition, Piece, Position};
pub use rules::{ChexsRules, HexRules, Kind, Rules, Swap};
pub use seat::{Army, Seat};
