//! The real server on a real socket and a real database: SQLite, or Postgres if `HEXHALL_TEST_POSTGRES` is set.

mod accounts;
mod arranging;
mod delivery;
mod described;
mod failures;
mod games;
mod guards;
mod history;
mod host;
mod imports;
mod limits;
mod moderation;
mod openings;
mod private;
mod records;
mod requests;
mod sharing;
mod socket;
mod study;
mod table;
mod tournaments;
