//! What the engines can teach about a position or a game. Internal to Hexhall: nothing here is promised.
//!
//! Everything here blocks while it searches, and does no I/O.

pub mod chances;
mod evaluation;
mod forced_win;
pub mod puzzle;
pub mod review;
pub mod same_position;
pub mod swap_map;

pub use evaluation::{Evaluation, Line, evaluate};
