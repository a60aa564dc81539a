#![doc = include_str!("../README.md")]

mod abort;
mod error;
mod json;
mod lenient;
mod message;
mod notes;
mod player;
mod request;
pub mod rest;
mod state;
mod time;

pub use abort::{Abort, AbortReason};
pub use error::{ErrorCode, Refusal};
pub use hexhall_rules::{Army, Kind, Outcome, Position, Rules, Seat};
pub use json::UniqueKeys;
pub use message::{Channel, Message};
pub use notes::{Comment, Info, Variation};
pub use player::Player;
pub use request::{Envelope, NewGame, Request, RequestId};
pub use state::{Clock, Offer, Source, State, Status, Summary, Visibility};
pub use time::{Timestamp, TimestampError};
pub use uuid::Uuid;
