use hexhall_protocol::{ErrorCode, Refusal};

/// What can go wrong in a [`Client`](crate::Client).
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server said no. From [`next`](crate::Client::next), it refused the token, and the client is done.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The text is not a server's address or an invite link.
    #[error("that is not a server's address: {0}")]
    Address(String),
    /// The first connection failed, or a call over REST got no answer. Later connections are retried instead.
    #[error("cannot connect: {0}")]
    Connect(String),
    /// The connection broke before the answer to a request that is not safe to repeat. It may have happened.
    #[error("the connection broke before the server answered, so that may or may not have happened")]
    Interrupted,
    /// The client has no state for the game: create, join or watch it first.
    #[error("the game is not being followed")]
    NotFollowing,
    /// The server sent something that this version cannot read.
    #[error("the server's message makes no sense: {0}")]
    Protocol(String),
    /// The runtime that the client was connected on has shut down.
    #[error("the client has stopped")]
    Stopped,
}

impl Error {
    /// The server's code, if this is a refusal.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Refused(refusal) => Some(refusal.code),
            _ => None,
        }
    }
}
