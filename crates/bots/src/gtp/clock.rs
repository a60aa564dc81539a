//! Sharing a player's time among its moves.

use std::time::Duration;

/// One colour's clock, with Canadian overtime as GTP defines it.
#[derive(Clone, Copy)]
pub struct Clock {
    /// Each overtime period, and the stones to be played in it.
    overtime: Option<(Duration, u32)>,
    left: Duration,
    /// The stones still owed in this period; 0 in main time.
    stones: u32,
}

impl Clock {
    /// None for no limit, which GTP writes as an overtime period with no stones.
    pub fn new(main: Duration, period: Duration, stones: u32) -> Option<Clock> {
        let overtime = (stones > 0 && !period.is_zero()).then_some((period, stones));
        (stones > 0 || period.is_zero()).then_some(Clock { overtime, left: main, stones: 0 })
    }

    /// The clock as the front end reports it.
    pub fn corrected(clock: Option<Clock>, left: Duration, stones: u32) -> Clock {
        Clock { overtime: clock.and_then(|clock| clock.overtime), left, stones }
    }

    /// The time for one move, keeping a fifth in hand for delays.
    pub fn allowance(&self, empty_cells: usize) -> Duration {
        let share = match self.stones {
            0 => {
                let moves_to_go = (empty_cells as u32 / 3).max(4);
                let overtime = self.overtime.map_or(Duration::ZERO, |(period, stones)| period / stones);
                (self.left / moves_to_go).max(overtime)
            }
            stones => self.left / stones,
        };
        share - share / 5
    }

    /// Counts a move, for front ends that never send `time_left`.
    pub fn charge(&mut self, used: Duration) {
        let overrun = used.saturating_sub(self.left);
        self.left = self.left.saturating_sub(used);
        let Some((period, stones)) = self.overtime else { return };
        if self.stones == 0 && self.left.is_zero() {
            (self.left, self.stones) = (period.saturating_sub(overrun), stones);
        }
        match self.stones {
            0 => {}
            1 => (self.left, self.stones) = (period, stones),
            _ => self.stones -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn using_every_allowance_never_loses_on_time() {
        let seconds = Duration::from_secs;
        for (main, period, stones) in [(10, 0, 0), (0, 2, 1), (0, 10, 5), (5, 10, 5)] {
            let mut clock = Clock::new(seconds(main), seconds(period), stones).unwrap();
            let mut total = Duration::ZERO;
            for moves in 1..=60 {
                let allowance = clock.allowance(123 - 2 * moves as usize);
                assert!(!allowance.is_zero());
                clock.charge(allowance);
                total += allowance;
                assert!(total < seconds(main) + seconds(period) * u32::div_ceil(moves, stones.max(1)));
            }
        }
        assert!(Clock::new(seconds(0), seconds(1), 0).is_none());
    }
}
