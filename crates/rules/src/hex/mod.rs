//! Hex.

mod board;
mod game;
mod point;

pub use board::Colour;
pub use game::{Action, HexGame};
pub use point::Point;

/// The most cells a side.
const LARGEST: u8 = 53;
