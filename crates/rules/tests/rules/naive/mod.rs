//! A second Chexs referee, slow and literal, that shares no code with the crate. It makes every move on a
//! copy and looks for checks afterwards.

mod board;
mod turn;

pub use board::{At, cells, forward, name, pawn_homes, plus};
pub use turn::Referee;
