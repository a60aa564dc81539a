//! Rooms, the authority on every game (internal to Hexhall).
