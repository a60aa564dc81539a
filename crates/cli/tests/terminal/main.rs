//! `hexhall play`, `hexhall bridge`, the client crate and the example bots, against the real server.

#[cfg(unix)]
mod bridge;
mod client;
mod examples;
mod hall;
mod play;
mod relay;
