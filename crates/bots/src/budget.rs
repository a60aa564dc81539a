//! When a search must stop.

use std::time::{Duration, Instant};

/// What limits a search, besides its level.
#[derive(Clone, Copy)]
pub enum Allowance {
    /// The clock.
    Time(Duration),
    /// This percentage of the level's work and no clock, so that a seed repeats exactly.
    Effort(u8),
}

impl Allowance {
    /// Starts the clock on a search that would like to do this much work.
    pub fn budget(self, work: u64) -> Budget {
        match self {
            Allowance::Time(time) => Budget { work, deadline: Instant::now().checked_add(time) },
            Allowance::Effort(percent) => {
                Budget { work: (work * u64::from(percent)).div_ceil(100), deadline: None }
            }
        }
    }
}

/// The playouts or positions, and the time, that a search has left.
pub struct Budget {
    work: u64,
    deadline: Option<Instant>,
}

impl Budget {
    /// Takes one unit of work, if any is left.
    pub fn spend(&mut self) -> bool {
        // The largest unit, a playout on the largest board, takes about a tenth of a millisecond.
        if self.work.is_multiple_of(8) && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.work = 0;
        }
        let granted = self.work > 0;
        self.work -= u64::from(granted);
        granted
    }

    pub fn work_left(&self) -> u64 {
        self.work
    }
}
