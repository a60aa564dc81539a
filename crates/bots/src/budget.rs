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

    /// The same for the level 6 engine, which starts its own clock.
    pub fn engine_budget(self, simulations: u64) -> hexhall_engine::Budget<'static> {
        let time = match self {
            Allowance::Time(time) => Some(time),
            Allowance::Effort(_) => None,
        };
        hexhall_engine::Budget {
            simulations: self.budget(simulations).work,
            time,
            stop: None,
            stops_early: true,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn units(allowance: Allowance, work: u64) -> usize {
        let mut budget = allowance.budget(work);
        let spent = std::iter::from_fn(|| budget.spend().then_some(())).count();
        assert!(!budget.spend(), "a spent budget stays spent");
        spent
    }

    #[test]
    fn a_search_stops_at_its_work_or_its_deadline() {
        assert_eq!(units(Allowance::Time(Duration::from_secs(3_600)), 1_001), 1_001);
        assert_eq!(units(Allowance::Time(Duration::MAX), 1_001), 1_001);
        for work in 1_000..1_008 {
            assert!(units(Allowance::Time(Duration::ZERO), work) < 8);
        }
        // Only the clock can end this one.
        units(Allowance::Time(Duration::from_millis(2)), u64::MAX);
    }

    #[test]
    fn effort_is_a_share_of_the_work_rounded_up() {
        assert_eq!(units(Allowance::Effort(10), 2_500), 250);
        assert_eq!(units(Allowance::Effort(1), 40), 1);
    }
}
