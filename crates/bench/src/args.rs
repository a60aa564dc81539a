//! The flags of `hexhall bench`.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use hexhall_rules::Rules;

/// Measure how many games this machine can serve
#[derive(Debug, clap::Args)]
#[group(id = "benchmark")]
pub struct Args {
    /// How many games are played at once, with a socket for each seat
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(crate) games: u32,
    /// How long to measure
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400))]
    pub(crate) seconds: u32,
    /// Each game moves this often [default: as fast as the server answers]
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    pub(crate) move_every: Option<Duration>,
    /// Cells a side of the Hex board, from 1 to 53
    #[arg(long, default_value_t = 11, value_parser = value_parser!(u8).range(1..=53))]
    size: u8,
    /// Play Chexs, with 2 to 6 players
    #[arg(long, value_name = "PLAYERS", conflicts_with = "size", value_parser = value_parser!(u8).range(2..=6))]
    chexs: Option<u8>,
    /// Add one more game, with this many spectators
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(0..=1_000_000))]
    pub(crate) spectators: Option<u32>,
    /// The spectators follow the lobby instead of a game
    #[arg(long, requires = "spectators")]
    pub(crate) lobby: bool,
    /// Add an arena tournament, in which this many bots play, each on a socket
    #[arg(long, value_name = "BOTS", value_parser = value_parser!(u32).range(2..=5_000))]
    pub(crate) arena: Option<u32>,
    /// Keep the engine's queues of reviews and evaluations full meanwhile
    #[arg(long, conflicts_with = "database")]
    pub(crate) engine: bool,
    /// Where to put the temporary SQLite file and time an fsync [default: the system's temporary folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) folder: Option<PathBuf>,
    /// Use this database instead, sqlite://FILE or postgres://...; the games and guests stay in it
    #[arg(long, value_name = "URL")]
    pub(crate) database: Option<String>,
    /// Start the servers as nodes that share Postgres and this NATS server
    #[arg(long, value_name = "URL", requires = "database")]
    pub(crate) nats: Option<String>,
    /// How many nodes to start; the seats of a game are spread over them
    #[arg(long, default_value_t = 1, requires = "nats", value_parser = value_parser!(u8).range(1..=16))]
    pub(crate) nodes: u8,
    /// Print one JSON object, with figures for each second
    #[arg(long)]
    pub(crate) json: bool,
}

impl Args {
    pub(crate) fn rules(&self) -> Rules {
        self.chexs.map_or(Rules::hex(self.size), Rules::chexs)
    }

    pub(crate) fn has_watched_game(&self) -> bool {
        self.spectators.is_some() && !self.lobby
    }

    pub(crate) fn sockets(&self) -> u64 {
        let games = u64::from(self.games) + u64::from(self.has_watched_game());
        games * u64::from(self.chexs.unwrap_or(2))
            + u64::from(self.spectators.unwrap_or(0) + self.arena.unwrap_or(0))
    }
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 3600")
}
