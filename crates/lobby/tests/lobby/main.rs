//! The live rooms on a real database, with no socket, and on a clock that each test moves.

mod commands;
mod fixture;
mod time;
