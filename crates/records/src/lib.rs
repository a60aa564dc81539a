//! Game records and pictures, in and out. Internal to Hexhall: its interface may change in any release.
//!
//! [`read`] recognises a record's dialect from its content and replays every move; [`sgf`], [`pgn`],
//! [`hexworld`], [`json`] and [`Bulk`] write records; [`svg`] and [`png`] draw a position. `docs/programming/records.md` specifies
//! the formats.

mod notes;
mod opening;
mod picture;
mod read;
mod record;
pub mod study;
mod write;

pub use notes::Notes;
pub use opening::opening;
pub use picture::{PictureError, png, svg};
pub use read::{MAX_BYTES, MAX_COMMENT_BYTES, MAX_MOVES, MAX_NESTING, MAX_VARIATIONS, ReadError, read};
pub use record::{Record, RecordMove};
pub use write::csv::{line as csv_line, text as csv_text};
pub use write::{Bulk, WriteError, hexworld, json, pgn, sgf};
