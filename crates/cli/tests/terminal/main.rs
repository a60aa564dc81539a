//! `hexhall play`, `hexhall bridge`, the client crate and the example bots, against the real server.

#[cfg(unix)]
mod bridge;
mod client;
mod club;
#[cfg(unix)]
mod engine_match;
mod examples;
mod fixture;
#[path = "../kit/mod.rs"]
mod kit;
mod login;
#[cfg(unix)]
mod member;
mod play;
mod relay;
