//! Outside Hex engines, as the bridge and matches use them.

mod coordinates;
mod gtp;
mod hex_engine;
mod player;
mod thinking_time;
mod turn;

use std::time::Duration;

pub use player::{Choice, Player, SwapDuties};
pub use turn::Turn;

#[derive(clap::Args)]
pub struct Times {
    /// The most that an engine should think about a move
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    move_time: u32,
    /// How overdue an answer must be for an engine to count as hung
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Times {
    pub fn move_time(&self) -> Duration {
        Duration::from_secs(self.move_time.into())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.into())
    }
}
