//! The server as its host meets it: a process with settings and a log, alone and behind nginx.
#![cfg(target_os = "linux")]

mod caller;
mod hosted;
#[path = "../kit/mod.rs"]
mod kit;
mod nginx;
mod proxied;
