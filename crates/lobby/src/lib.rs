//! Rooms, the authority on every game. Internal to Hexhall: nothing here is promised to other programs.
//!
//! A [`room::Room`] is a state machine with no clock or I/O of its own. The [`Hall`] keeps rooms in memory,
//! commits what they decide, and only then tells their followers. A [`Visitor`] is one socket's way in.
//! The [`Archive`] reads and imports games without the hall.

mod archive;
mod hall;
mod import;
mod limits;
mod naming;
mod outbox;
mod pool;
pub mod room;

pub use archive::Archive;
pub use hall::{Census, Hall, Visitor};
pub use import::Importer;
pub use limits::Limits;
pub use outbox::Outbox;
pub use pool::Pool;

use hexhall_protocol::{ErrorCode, Refusal};

/// What a player hears when the store fails. The cause is the host's to read, so it goes to the log.
pub fn unavailable(error: hexhall_store::Error) -> Refusal {
    use std::sync::atomic::{AtomicI64, Ordering};
    // One line a second says as much as one for each of thousands of players.
    static LOGGED: AtomicI64 = AtomicI64::new(0);
    let second = hexhall_protocol::Timestamp::now().millis() / 1000;
    if LOGGED.swap(second, Ordering::Relaxed) != second {
        tracing::warn!(error = ?error.to_string(), "a request failed in the database");
    }
    Refusal::new(ErrorCode::Unavailable, "the server cannot reach its database; try again in a moment")
}

fn refuse<T>(code: ErrorCode, why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(code, why))
}
