//! The built-in players (internal to Hexhall).
