//! A seat's time, which the server gives as one sum, in its parts.

use std::time::Duration;

use hexhall_protocol::{Clock, Overtime};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeLeft {
    pub main: Duration,
    /// What is left of the byo-yomi period that is running, or else the length of the first.
    pub period: Duration,
    /// The periods left, with that one.
    pub periods: u32,
}

impl TimeLeft {
    pub fn of(clock: Option<Clock>, total: Duration) -> Self {
        let (periods, length) = match clock {
            Some(Clock::Live {
                overtime: Some(Overtime { periods, seconds: seconds @ 1.., .. }), ..
            }) => (periods, Duration::from_secs(seconds.into())),
            _ => (0, Duration::ZERO),
        };
        let overtime = length.saturating_mul(periods);
        if total >= overtime {
            return Self { main: total - overtime, period: length.min(overtime), periods };
        }
        let periods = total.as_nanos().div_ceil(length.as_nanos()) as u32;
        Self { main: Duration::ZERO, period: total - length * periods.saturating_sub(1), periods }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sum_splits_into_main_time_and_periods() {
        let (clock, seconds) =
            (Clock::new_live(60, 0).with_overtime(Some(Overtime::new(3, 30))), Duration::from_secs);
        for (total, main, period, periods) in
            [(150, 60, 30, 3), (90, 0, 30, 3), (61, 0, 1, 3), (60, 0, 30, 2), (0, 0, 0, 0)]
        {
            let parts = TimeLeft { main: seconds(main), period: seconds(period), periods };
            assert_eq!(TimeLeft::of(Some(clock), seconds(total)), parts);
        }
        assert_eq!(
            TimeLeft::of(None, seconds(7)),
            TimeLeft { main: seconds(7), period: seconds(0), periods: 0 }
        );
    }
}
