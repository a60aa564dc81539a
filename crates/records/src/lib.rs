//! Game records and pictures, in and out. Internal to Hexhall: its interface may change in any release.
//!
//! [`read`] recognises a record's dialect from its content and replays every move; [`sgf`], [`pgn`] and
//! [`hexworld`] write records; [`svg`] draws a position. `docs/records.md` specifies the formats.

mod opening;
mod picture;
mod read;
mod record;
mod write;

pub use opening::opening;
pub use picture::svg;
pub use read::{MAX_BYTES, MAX_MOVES, MAX_NESTING, ReadError, read};
pub use record::{Record, RecordMove};
pub use write::{WriteError, hexworld, pgn, sgf};
