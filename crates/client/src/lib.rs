#![doc = include_str!("../README.md")]

mod address;
mod client;
mod club;
mod connection;
mod driver;
mod error;
mod followed;
mod identity;
mod queue;
mod rest;

pub use address::Address;
pub use client::Client;
pub use error::Error;
pub use hexhall_protocol as protocol;
pub use identity::Identity;
pub use rest::{log_in, register};
