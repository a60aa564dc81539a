//! The WebSocket and REST server (internal to Hexhall).
