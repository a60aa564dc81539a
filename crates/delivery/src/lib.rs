//! Messages to other servers: Web Push and webhooks. Internal to Hexhall: nothing here is promised to other
//! programs. It knows nothing of games. Sending blocks, for up to [`TIMEOUT`].

pub mod discord;
mod push;
mod reach;
mod sender;
mod webhook;

pub use push::{PushKey, Subscription};
pub use reach::Reach;
pub use sender::{SendError, Sender, TIMEOUT};
pub use webhook::Secret;

/// Something that was given cannot be used. It says why.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unusable(&'static str);
