#![doc = include_str!("../README.md")]

mod abort;
pub mod club;
mod error;
mod json;
mod lenient;
mod message;
mod notes;
mod notice;
mod player;
mod request;
pub mod rest;
mod state;
pub mod study;
mod time;
pub mod tournament;

pub use abort::{Abort, AbortReason};
pub use error::{ErrorCode, Refusal};
pub use hexhall_rules::{Army, Kind, Outcome, Position, Rules, Seat};
pub use json::UniqueKeys;
pub use message::{Channel, Message};
pub use notes::{Comment, Info, Variation};
pub use notice::{Inbox, Notice, NoticeKind};
pub use player::Player;
pub use request::{Envelope, Invitee, NewGame, Request, RequestId};
pub use state::{
    Clock, Offer, Overtime, Replacement, Source, Speed, Start, State, Status, Summary, Visibility,
};
pub use time::{Timestamp, TimestampError};
pub use uuid::Uuid;
