//! Storage on SQLite and Postgres (internal to Hexhall).
