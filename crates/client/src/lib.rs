//! A reconnecting client for a Hexhall server.
