//! When a search must stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What a search may spend. It stops at the first limit that it meets, or when it has a proof.
#[derive(Debug, Clone, Copy)]
pub struct Budget<'a> {
    /// The most simulations.
    pub simulations: u64,
    /// The most time. Without it, a seed repeats its result.
    pub time: Option<Duration>,
    /// Another thread ends the search by setting this.
    pub stop: Option<&'a AtomicBool>,
    /// Whether to stop once the best move is unlikely to change. That suits play, but not analysis.
    pub stops_early: bool,
}

impl Budget<'_> {
    /// This many simulations, however long they take.
    pub fn simulations(simulations: u64) -> Self {
        Budget { simulations, time: None, stop: None, stops_early: false }
    }

    /// As many simulations as fit in this time.
    pub fn time(time: Duration) -> Self {
        Budget { time: Some(time), ..Budget::simulations(u64::MAX) }
    }
}

/// A budget that is being spent.
pub struct Meter<'a> {
    budget: Budget<'a>,
    start: Instant,
    spent: u64,
}

impl<'a> Meter<'a> {
    pub fn start(budget: Budget<'a>) -> Self {
        Meter { budget, start: Instant::now(), spent: 0 }
    }

    /// Takes one simulation, if any is left.
    pub fn spend(&mut self) -> bool {
        let is_granted = self.share_spent() < 1.0;
        self.spent += u64::from(is_granted);
        is_granted
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// From 0, to 1 or more when nothing is left.
    pub fn share_spent(&self) -> f64 {
        let Budget { simulations, time, stop, .. } = self.budget;
        if self.spent >= simulations
            || time == Some(Duration::ZERO)
            || stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
        {
            return 1.0;
        }
        let of_time = time.map_or(0.0, |time| self.start.elapsed().div_duration_f64(time));
        of_time.max(self.spent as f64 / simulations as f64)
    }

    /// Whether the best move's lead in visits is more than the simulations that are likely to be left.
    pub fn may_stop_early(&self, lead: impl FnOnce() -> u64) -> bool {
        let left = || self.spent as f64 * (1.0 / self.share_spent() - 1.0);
        self.budget.stops_early && self.spent % 64 == 63 && lead() as f64 > left()
    }
}
