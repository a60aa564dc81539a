//! What sets the levels apart.

use std::time::Duration;

use HexPlayer::{Engine, Playouts};

/// The most simulations that level 6 gives a move.
pub const ENGINE_SIMULATIONS: u64 = 40_000;

/// What plays Hex.
#[derive(Clone, Copy)]
pub enum HexPlayer {
    /// Tree search with at most this many playouts.
    Playouts(u64),
    /// The `engine` crate.
    Engine,
}

/// How hard a bot tries.
pub struct Level {
    /// Its usual allowance for a move.
    pub time: Duration,
    pub hex: HexPlayer,
    /// Chexs: the most positions.
    pub nodes: u64,
    /// Chexs: the most plies, not counting captures at the end.
    pub depth: u8,
    /// Chexs: whether it follows exchanges to their end.
    pub sees_exchanges: bool,
    /// Chexs: the most by which it misjudges a move, in hundredths of a pawn.
    pub noise: i32,
}

#[rustfmt::skip]
static LEVELS: [Level; Level::HIGHEST as usize] = [
    Level { time: Duration::from_millis(100),   hex: Playouts(40),      nodes: 1_000,     depth: 1,  sees_exchanges: false, noise: 250 },
    Level { time: Duration::from_millis(250),   hex: Playouts(300),     nodes: 4_000,     depth: 1,  sees_exchanges: true,  noise: 60 },
    Level { time: Duration::from_millis(500),   hex: Playouts(2_500),   nodes: 20_000,    depth: 3,  sees_exchanges: true,  noise: 12 },
    Level { time: Duration::from_millis(1_200), hex: Playouts(25_000),  nodes: 200_000,   depth: 40, sees_exchanges: true,  noise: 4 },
    Level { time: Duration::from_millis(3_000), hex: Playouts(500_000), nodes: 4_000_000, depth: 40, sees_exchanges: true,  noise: 4 },
    Level { time: Duration::from_millis(3_000), hex: Engine,            nodes: 4_000_000, depth: 40, sees_exchanges: true,  noise: 4 },
];

impl Level {
    pub const HIGHEST: u8 = 6;

    /// The level nearest to this number.
    pub fn new(number: u8) -> &'static Level {
        &LEVELS[usize::from(number.clamp(1, Level::HIGHEST)) - 1]
    }
}
