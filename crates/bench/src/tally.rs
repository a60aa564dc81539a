//! Counts and latencies, as they come in.

use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

/// Microseconds, to three digits.
pub struct Latencies(Histogram<u64>);

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub p999: f64,
    pub max: f64,
}

impl Default for Latencies {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits are within a histogram's range"))
    }
}

impl Latencies {
    pub fn add(&mut self, latency: Duration) {
        // The histogram grows to fit.
        let _ = self.0.record(latency.as_micros().try_into().unwrap_or(u64::MAX));
    }

    /// In milliseconds, unless there were none.
    pub fn percentiles(&self) -> Option<Percentiles> {
        let at = |quantile| self.0.value_at_quantile(quantile) as f64 / 1000.0;
        (!self.0.is_empty()).then(|| Percentiles {
            p50: at(0.5),
            p90: at(0.9),
            p99: at(0.99),
            p999: at(0.999),
            max: at(1.0),
        })
    }
}

/// What the games did in some stretch of time.
#[derive(Default)]
pub struct Tally {
    pub moves: u64,
    pub games_ended: u64,
    /// Moves that fell due, but whose game was still waiting for an earlier one when time was up.
    pub unsent_moves: u64,
    pub latencies: Latencies,
}

impl Tally {
    pub fn absorb(&mut self, other: &Self) {
        self.moves += other.moves;
        self.games_ended += other.games_ended;
        self.unsent_moves += other.unsent_moves;
        let _ = self.latencies.0.add(&other.latencies.0);
    }
}
