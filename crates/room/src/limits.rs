//! The limits that a room applies.

/// The host's bounds on games. `docs/hosting/limits.md` says what each is for.
#[derive(Debug, Clone)]
pub struct Limits {
    /// Entries in one game's record.
    pub moves: u32,
    /// New offers by one seat of a game.
    pub offers_per_minute: Option<u32>,
    /// Characters in a chat line.
    pub chat_length: u32,
    /// How long a game may wait for players.
    pub waiting_ms: u64,
    /// How long an untimed game may lie untouched.
    pub idle_ms: u64,
    /// How long a seat must be gone before others may claim against it.
    pub claim_after_ms: u64,
    /// The most network lag that a move is credited.
    pub lag_credit_ms: u64,
}

impl Default for Limits {
    fn default() -> Self {
        const DAY_MS: u64 = 86_400_000;
        Self {
            moves: 10_000,
            offers_per_minute: Some(10),
            chat_length: 500,
            waiting_ms: 7 * DAY_MS,
            idle_ms: 30 * DAY_MS,
            claim_after_ms: 60_000,
            lag_credit_ms: 300,
        }
    }
}
