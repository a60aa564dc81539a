//! Tournaments on a server. Any node may change one: each change is stored whole, with the games that it starts,
//! and one that has lost to another node's is decided again.

mod csv;
mod journal;
mod requests;
mod runner;
mod views;

pub(crate) use journal::{Tournaments, check};
pub use requests::OrganiserAct;
pub(crate) use runner::TournamentHook;
pub use views::TournamentQuery;
