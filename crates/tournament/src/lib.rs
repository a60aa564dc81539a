//! One tournament as a state machine. Internal to Hexhall: nothing here is promised to other programs.
//!
//! Like a room, a [`Tournament`] does no I/O and changes only by applying events, so its journal rebuilds it
//! exactly. It knows nothing of the game that is played. Its caller reports results, calls
//! [`advance`](Tournament::advance), and stores the new entries in one transaction with the games that they start.

mod advance;
mod commands;
mod event;
mod knockout;
mod pairing;
mod settings;
mod standings;
mod state;
mod view;

pub use advance::{Advance, GameToStart};
pub use commands::Command;
pub use event::{Entry, Event, GameResult, Who, Withdrawal};
pub use settings::Settings;
pub use state::Tournament;
