//! Shows whether reading history slows down as games pile up. `docs/hosting/bench.md` has the method.

mod compare;
mod fill;
mod people;
mod play;

use std::path::PathBuf;

use clap::Parser;

/// The history ends when it is made, and begins this long before.
const SPAN_MS: i64 = 365 * 86_400_000;

#[derive(Parser)]
enum Command {
    /// Fill an empty database with a year of games
    Fill {
        /// sqlite://FILE or postgres://...
        database: String,
        /// How many games
        #[arg(value_parser = clap::value_parser!(u32).range(10_000..=100_000_000))]
        games: u32,
    },
    /// Start a server on each of two filled databases, and time the same requests on both
    Compare {
        /// The `hexhall` binary
        program: PathBuf,
        /// The database with fewer games
        small: String,
        /// The one with more
        large: String,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Fill { database, games } => fill::run(&database, games).await,
        Command::Compare { program, small, large } => compare::run(&program, [&small, &large]).await,
    }
}
