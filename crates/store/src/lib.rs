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
mod filter;
mod games;
mod group_commit;
mod heartbeat;
mod imports;
mod invalidations;
mod jobs;
mod key;
mod lock;
mod meta;
mod moderation;
pub mod names;
mod openings;
mod options;
mod players;
mod postgres;
mod postgres_url;
mod presence;
mod ratings;
mod search;
mod sqlite;
mod sqlite_file;
mod stats;
#[cfg(feature = "testing")]
pub mod testing;

pub use backup::{BackupError, backup, restore};
pub use commit::{Append, Commit, Effect, EventRow, Head, Listing, NewGuest, NewRating, Score, SeatRow};
pub use copy::CopyError;
pub use error::{Error, OpenError, Result};
pub use events::Deadline;
pub use filter::{Filter, Moment, Viewer, Who};
pub use games::GameRow;
pub use group_commit::CommitStats;
pub use heartbeat::{HeartbeatReply, Times};
pub use invalidations::Invalidation;
pub use jobs::JobRow;
pub use key::{GameKey, TokenHash, new_game_id};
pub use meta::Meta;
pub use openings::{OPENING_DEPTH, Opening, OpeningFilter};
pub use options::{copied_to, describe};
pub use players::Account;
pub use presence::{Elsewhere, Presence};
pub use ratings::{RatingRow, StandingRow};
pub use search::Search;
pub use sqlite_file::is_database_file;
pub use stats::Tally;
pub use store::{Role, Store};
