//! The load generator (internal to Hexhall).
