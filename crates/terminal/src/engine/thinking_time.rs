//! Sharing a clock among the moves that are to come.

use std::time::Duration;

use hexhall_protocol::Clock;

use crate::time_left::TimeLeft;

/// One move's part of the time left, with some kept back for delays. It never uses up a byo-yomi period.
pub fn share(clock: Clock, left: TimeLeft, empty_cells: usize) -> Duration {
    let Clock::Live { increment, cap, .. } = clock else { return left.main / 2 };
    let seconds = |seconds: u32| Duration::from_secs(seconds.into());
    let even = left.main / (empty_cells as u32 / 3).max(5) + seconds(increment) * 3 / 4;
    let lost_to_cap =
        cap.map_or(Duration::ZERO, |cap| (left.main + seconds(increment)).saturating_sub(seconds(cap)));
    even.max(lost_to_cap).min(left.main / 2) + left.period * 3 / 4
}

#[cfg(test)]
mod tests {
    use hexhall_protocol::Overtime;

    use super::*;

    fn share_of(clock: Clock, total: Duration, empty_cells: usize) -> Duration {
        share(clock, TimeLeft::of(Some(clock), total), empty_cells)
    }

    #[test]
    fn using_every_share_never_loses_on_time() {
        for (initial, increment, cap) in
            [(10, 0, None), (60, 0, None), (1, 5, None), (300, 3, None), (10, 20, Some(10))]
        {
            let mut left = Duration::from_secs(initial.into());
            for empty in (1..=121).rev().step_by(2) {
                let share = share_of(Clock::new_live(initial, increment).capped(cap), left, empty);
                assert!(!share.is_zero() && share < left);
                left = left - share + Duration::from_secs(increment.into());
                left = left.min(Duration::from_secs(cap.unwrap_or(u32::MAX).into()));
            }
        }
    }

    #[test]
    fn time_that_cannot_be_saved_is_used() {
        let seconds = Duration::from_secs;
        let byo_yomi = Clock::new_live(40, 0).with_overtime(Some(Overtime::new(3, 20)));
        for (total, share) in [(100, 16), (60, 15), (20, 15), (44, 3)] {
            assert_eq!(share_of(byo_yomi, seconds(total), 120), seconds(share));
        }
        assert_eq!(share_of(Clock::new_live(40, 16).capped(Some(40)), seconds(40), 120), seconds(16));
        assert_eq!(share_of(Clock::new_live(40, 16), seconds(40), 120), seconds(13));
    }
}
