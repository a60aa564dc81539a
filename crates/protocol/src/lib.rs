//! The messages that Hexhall's server and clients exchange.
