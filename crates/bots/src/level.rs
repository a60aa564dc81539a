//! What sets the five levels apart.

use std::time::Duration;

/// How hard a bot tries.
pub struct Level {
    /// Its usual allowance for a move.
    pub time: Duration,
    /// Hex: the most playouts.
    pub playouts: u64,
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
static LEVELS: [Level; 5] = [
    Level { time: Duration::from_millis(100),   playouts: 40,      nodes: 1_000,     depth: 1,  sees_exchanges: false, noise: 250 },
    Level { time: Duration::from_millis(250),   playouts: 300,     nodes: 4_000,     depth: 1,  sees_exchanges: true,  noise: 60 },
    Level { time: Duration::from_millis(500),   playouts: 2_500,   nodes: 20_000,    depth: 3,  sees_exchanges: true,  noise: 12 },
    Level { time: Duration::from_millis(1_200), playouts: 25_000,  nodes: 200_000,   depth: 40, sees_exchanges: true,  noise: 4 },
    Level { time: Duration::from_millis(3_000), playouts: 500_000, nodes: 4_000_000, depth: 40, sees_exchanges: true,  noise: 4 },
];

impl Level {
    /// The level nearest to this number.
    pub fn new(number: u8) -> &'static Level {
        &LEVELS[usize::from(number.clamp(1, 5)) - 1]
    }
}
