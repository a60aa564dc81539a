//! The real server on a real socket and a real database: SQLite, or Postgres if `HEXHALL_TEST_POSTGRES` is set.

mod described;
