//! `hexhall play`, `hexhall bridge`, the client crate and the example bots, against the real server.

#[cfg(unix)]
mod bridge;
mod client;
mod examples;
mod fixture;
#[path = "../kit/mod.rs"]
mod kit;
mod play;
mod relay;
