//! One game as a state machine. Internal to Hexhall: nothing here is promised to other programs.
//!
//! A command goes in with the time and a source of randomness, and events come out. There is no I/O. A
//! [`Room`] changes only by applying events, live and in a replay alike, so its journal rebuilds it exactly. A
//! room that has decided something is ahead of the database until its [`Change`] is committed; if that fails,
//! the room must be dropped and replayed.

mod announce;
mod apply;
mod bot;
mod chat;
mod chat_log;
mod command;
mod context;
mod import;
mod limits;
mod notices;
mod offers;
mod plans;
mod play;
mod refusals;
mod replacement;
mod room;
mod seating;
mod start;
mod stopped_clocks;
pub mod stored;
mod time;
mod view;

pub use bot::BotTurn;
pub use command::{Actor, Attempt, Audience, Change, Command, GameStart, Origin, Terms};
pub use context::{Context, GameName, MOST_SEATS, Outage, Random};
pub use import::{import_identity, import_identity_without_notes};
pub use limits::Limits;
pub use notices::Notice;
pub use room::Room;
pub use start::{check_player, check_terms};
pub use view::{costly, legal};
