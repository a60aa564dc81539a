//! The terminal client and the engine bridge (internal to Hexhall).
