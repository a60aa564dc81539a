//! Chexs.
//!
//! A [`Board`] is a whole position. `board` stores it, `attacks` finds checks, `movegen` lists
//! moves, `referee` judges one move and explains a refusal, `turn` plays it and runs the handovers
//! that follow, and `setup` reads and writes positions. [`ChexsGame`] adds the memory that
//! repetition needs.

mod array;
mod attacks;
mod board;
mod cell;
mod game;
mod geometry;
mod movegen;
mod referee;
mod setup;
mod step;
mod turn;

pub(crate) use array::corners;
pub use board::Board;
pub use cell::{Cell, CellSet};
pub use game::ChexsGame;
pub(crate) use geometry::BoardSize;
pub use geometry::Geometry;
pub use step::Step;

/// The most armies, and so seats, in a game.
const MOST_ARMIES: usize = 6;
