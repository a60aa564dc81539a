//! Under load, transactions are spaced out. One costs as much CPU as a dozen moves, so a fast disk would
//! otherwise spend it all on tiny batches. A lone move never waits, and nor does a chance burst.

use std::time::Duration;

use tokio::time::Instant;

/// Pacing needs this many writers at once, and this many writes a second lately.
const FEWEST_WRITERS: usize = 4;
const LOWEST_RATE: f64 = 2_000.0;
/// About how long a write counts towards the rate.
const RATE_SECONDS: f64 = 0.1;
/// From the start of one paced transaction to the next: at least, for each write in it, and at most.
const LEAST: Duration = Duration::from_millis(2);
const EACH: Duration = Duration::from_micros(100);
const MOST: Duration = Duration::from_millis(8);

pub(crate) struct Pacing {
    /// Writes a second, as an exponential moving average.
    rate: f64,
    last_started: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { rate: 0.0, last_started: now }
    }

    /// Counts a transaction, and gives the time for which the next one should wait, if any.
    pub fn next_start(&mut self, started: Instant, writes: usize, waiting: usize) -> Option<Instant> {
        let gap = started - std::mem::replace(&mut self.last_started, started);
        self.rate = self.rate * (-gap.as_secs_f64() / RATE_SECONDS).exp() + writes as f64 / RATE_SECONDS;
        let is_loaded = writes + waiting >= FEWEST_WRITERS && self.rate >= LOWEST_RATE;
        is_loaded.then(|| started + MOST.min(LEAST + EACH * writes as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lasting_crowd_is_paced() {
        let is_paced = |writes: usize, every_us: u64| {
            let start = Instant::now();
            let mut pacing = Pacing::new(start);
            let starts = (0..2_000).map(|count| start + Duration::from_micros(count * every_us));
            starts.filter_map(|started| pacing.next_start(started, writes, 0)).count() > 0
        };
        assert!(is_paced(8, 2_000));
        assert!(!is_paced(8, 8_000), "bursts");
        assert!(!is_paced(1, 200), "one fast game");
    }
}
