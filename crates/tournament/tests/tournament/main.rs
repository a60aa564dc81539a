//! Tournaments with made-up results.

mod formats;
mod sim;
mod simulation;
