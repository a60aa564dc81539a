//! Rows and transactions on SQLite and Postgres, through sqlx. Internal to Hexhall.
//!
//! The store keeps each game's journal and summary without reading them. Times are milliseconds since 1970.

#[macro_use]
mod backend;
#[macro_use]
mod writer;
#[macro_use]
mod store;

mod accounts;
mod backup;
mod blocks;
mod commit;
mod copy;
mod effects;
mod error;
mod events;
mod filter;
mod games;
mod group_commit;
mod heartbeat;
mod imports;
mod inbox;
mod invalidations;
mod jobs;
mod key;
mod lock;
mod meta;
mod moderation;
pub mod names;
mod online;
mod openings;
mod options;
mod pacing;
mod players;
mod postgres;
mod postgres_url;
mod presence;
mod push;
mod puzzles;
mod ratings;
mod reports;
mod reviews;
mod search;
mod seeks;
mod sqlite;
mod sqlite_file;
mod stats;
#[cfg(feature = "testing")]
pub mod testing;
mod tournaments;
mod webhooks;

pub use accounts::NewGuest;
pub use backup::{BackupError, backup, restore};
pub use commit::{Append, Commit, EventRow, Head, Listing, Score, SeatRow};
pub use copy::CopyError;
pub use effects::Effect;
pub use error::{Error, OpenError, Result};
pub use events::Deadline;
pub use filter::{Filter, Moment, Viewer, Who};
pub use games::GameRow;
pub use group_commit::CommitStats;
pub use heartbeat::{HeartbeatReply, Times};
pub use inbox::NoticeRow;
pub use invalidations::Invalidation;
pub use jobs::JobRow;
pub use key::{GameKey, TokenHash, new_game_id};
pub use meta::Meta;
pub use openings::{OPENING_DEPTH, Opening, OpeningFilter};
pub use options::{copied_to, describe};
pub use players::{Account, MemberFilter};
pub use presence::{Elsewhere, Presence};
pub use push::SubscriptionRow;
pub use puzzles::{PuzzleRating, PuzzleRow, RatingChange};
pub use ratings::{NewRating, RatingRow, Settled, StandingRow};
pub use reports::{LogRow, ReportRow};
pub use search::Search;
pub use seeks::SeekRow;
pub use sqlite_file::is_database_file;
pub use stats::Tally;
pub use store::{Role, Store};
pub use tournaments::{TournamentAppend, TournamentRow};
pub use webhooks::WebhookRow;
