//! The time: steady on a server, and set at will in a test.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::{Duration, Instant};

use hexhall_protocol::Timestamp;
use tokio::sync::watch;

/// Smaller differences are the noise of reading another clock.
const TOLERANCE_MS: i64 = 20;
/// The most that one correction, of one a second, takes back.
const SLEW_MS: i64 = 10;

/// Where the live rooms read the time, and what they wait on.
#[derive(Debug, Clone)]
pub enum WallClock {
    /// A server's.
    Steady(Arc<SteadyClock>),
    /// One that moves only when a new time is sent to it.
    Manual(watch::Sender<Timestamp>),
}

/// Runs by the monotonic clock, and is steered toward the time of day. It jumps only forward, and otherwise runs
/// 1% slow until it agrees, so no correction of the system's time freezes a game's clock.
#[derive(Debug)]
pub struct SteadyClock {
    start: Instant,
    start_ms: AtomicI64,
    is_set: AtomicBool,
}

impl Default for WallClock {
    fn default() -> Self {
        let (start, start_ms) = (Instant::now(), Timestamp::now().millis().into());
        Self::Steady(Arc::new(SteadyClock { start, start_ms, is_set: false.into() }))
    }
}

impl WallClock {
    /// The time.
    pub fn now(&self) -> Timestamp {
        match self {
            Self::Steady(clock) => {
                Timestamp::from_millis(clock.start_ms.load(Ordering::Relaxed)).after(clock.start.elapsed())
            }
            Self::Manual(time) => *time.borrow(),
        }
    }

    /// Corrects it toward the right time. The first correction sets it.
    pub(crate) fn steer(&self, right: Timestamp) {
        let Self::Steady(clock) = self else { return };
        let (error, is_set) =
            (right.millis() - self.now().millis(), clock.is_set.swap(true, Ordering::Relaxed));
        if error.abs() > TOLERANCE_MS {
            clock.start_ms.fetch_add(if is_set { error.max(-SLEW_MS) } else { error }, Ordering::Relaxed);
        }
    }

    /// The time, this much later.
    pub fn after(&self, wait: Duration) -> Timestamp {
        self.now().after(wait)
    }

    /// Waits this long.
    pub async fn sleep(&self, wait: Duration) {
        self.sleep_until(self.after(wait)).await;
    }

    /// Waits until then.
    pub async fn sleep_until(&self, then: Timestamp) {
        match self {
            Self::Steady(_) => {
                // Both clocks round, so one more millisecond makes sure that the time has come.
                let wait = (then.millis() + 1 - self.now().millis()).try_into().unwrap_or(0);
                tokio::time::sleep(Duration::from_millis(wait)).await;
            }
            Self::Manual(time) => _ = time.subscribe().wait_for(|now| *now >= then).await,
        }
    }
}

#[cfg(test)]
#[test]
fn a_correction_backward_is_spread_out_and_one_forward_is_not() {
    const HOUR: i64 = 3_600_000;
    let (clock, hours) = (WallClock::default(), |count: i64| Timestamp::from_millis(count * HOUR));
    let nearest_hour = || (clock.now().millis() + HOUR / 2) / HOUR;
    for (right, shown) in [(100, 100), (90, 100), (110, 110)] {
        clock.steer(hours(right));
        assert_eq!(nearest_hour(), shown);
    }
    (0..HOUR / SLEW_MS).for_each(|_| clock.steer(hours(90)));
    assert_eq!(nearest_hour(), 109);
}
