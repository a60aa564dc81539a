use std::time::Duration;

const FIRST_MS: u64 = 100;
const LONGEST_MS: u64 = 5_000;

/// Waits that double, each cut by up to half at random so that a server's clients do not return as one.
#[derive(Default)]
pub(crate) struct Backoff {
    last_ms: u64,
}

impl Backoff {
    pub fn next(&mut self) -> Duration {
        self.last_ms = (2 * self.last_ms).clamp(FIRST_MS, LONGEST_MS);
        Duration::from_millis(fastrand::u64(self.last_ms / 2..=self.last_ms))
    }
}
