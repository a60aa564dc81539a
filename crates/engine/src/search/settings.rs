//! The numbers that shape a search.

/// How a search behaves. The default is how level 6 plays.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// How much a move's prior counts against its value.
    pub exploration: f32,
    /// How much worse than its position an untried move is assumed to be.
    pub untried_penalty: f32,
    /// Above 1, this flattens the network's policy.
    pub policy_temperature: f32,
    /// The visits after which a player's connections are sought if the game looks even, and fewer as the
    /// player's value rises. With none, they never are.
    pub examine_after: Option<u32>,
    /// The least value at which a player's connections are sought.
    pub examine_above: f32,
    /// A search stops when its graph has grown to about this size.
    pub most_bytes: usize,
    /// How many threads share the graph. With more than one, a seed does not repeat its result.
    pub threads: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            exploration: 1.3,
            untried_penalty: 0.25,
            policy_temperature: 1.25,
            examine_after: Some(24),
            examine_above: 0.0,
            most_bytes: 64 << 20,
            threads: 1,
        }
    }
}
