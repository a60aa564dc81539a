//! What people do, and who may do it. Internal to Hexhall: nothing here is promised to other programs.
//!
//! The server and the command line both call this crate. An [`App`] is a running server without its HTTP, and
//! a [`Connection`] is one socket without its frames. [`History`], [`Importer`] and [`Moderator`] also work on
//! a database alone.

mod access;
mod accounts;
mod address;
pub mod analysis;
mod app;
mod arranging;
mod check;
mod config;
mod connection;
mod export;
mod history;
mod import;
mod inbox;
mod invalidations;
mod jobs;
mod limits;
mod members;
mod moderation;
mod names;
mod openings;
mod preview;
pub mod privacy;
mod profiles;
mod push;
mod query;
mod ratings;
mod search;
mod secrets;
mod seeks;
mod sockets;
mod study;
mod tournaments;
mod webhooks;

pub use accounts::{Caller, Login};
pub use address::Address;
pub use app::App;
pub use config::{Config, ConfigError, LogFormat, LogLevel};
pub use connection::{Answer, Connection};
pub use export::{ExportFormat, ExportQuery};
pub use hexhall_lobby::{CloseReason, Error, SendQueue, StartError, WallClock};
pub use history::{Document, Format, History};
pub use import::{ImportOptions, ImportQuery, ImportStep, Importer, StoredGame};
pub use limits::Permit;
pub use members::MemberQuery;
pub use moderation::Moderator;
pub use openings::OpeningQuery;
pub use preview::Preview;
pub use profiles::LeaderboardQuery;
pub use query::{GameQuery, Paging, name_field, parse_query};
pub use ratings::model as rating_model;
pub use study::{PuzzleQuery, SwapMapQuery};
pub use tournaments::{OrganiserAct, TournamentQuery};
