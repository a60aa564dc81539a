//! `hexhall import` and `hexhall export`, on a database or through a server.

mod export;
mod import;
mod remote;

pub use export::{ExportArgs, export};
pub use import::{ImportArgs, import};
