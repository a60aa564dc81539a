//! Rows and transactions on SQLite and Postgres, through sqlx. Internal to Hexhall.
//!
//! The store keeps each game's journal and summary without reading them. Times are milliseconds since 1970.

#[macro_use]
mod engine;
#[macro_use]
mod writer;
#[macro_use]
mod store;

mod accounts;
mod backup;
mod commit;
mod copy;
mod error;
mod events;
mod games;
mod group_commit;
mod heartbeat;
mod invalidations;
mod key;
mod lock;
mod moderation;
pub mod names;
mod players;
mod postgres;
mod presence;
mod ratings;
mod search;
mod sqlite;
mod stats;
#[cfg(feature = "testing")]
pub mod testing;
mod url;

pub use backup::BackupError;
pub use commit::{
    Append, Commit, Effect, EventRow, Head, Listing, NewGuest, NewRating, Opening, Score, SeatRow,
};
pub use copy::CopyError;
pub use error::{Error, OpenError, Result};
pub use events::Deadline;
pub use games::GameRow;
pub use group_commit::CommitStats;
pub use invalidations::Invalidation;
pub use key::{GameKey, TokenHash, new_game_id};
pub use players::Account;
pub use presence::Presence;
pub use ratings::{RatingRow, StandingRow};
pub use search::{Filter, Viewer, Who};
pub use stats::{OPENING_DEPTH, Tally};
pub use store::{Role, Store};
