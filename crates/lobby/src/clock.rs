//! The time, which a test can set.

use std::time::Duration;

use hexhall_protocol::Timestamp;
use tokio::sync::watch;

/// Where the live rooms read the time, and what they wait on.
#[derive(Debug, Clone, Default)]
pub enum WallClock {
    /// The system's.
    #[default]
    System,
    /// One that moves only when a new time is sent to it.
    Manual(watch::Sender<Timestamp>),
}

impl WallClock {
    /// The time.
    pub fn now(&self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::Manual(time) => *time.borrow(),
        }
    }

    /// The time, this much later.
    pub fn after(&self, wait: Duration) -> Timestamp {
        Timestamp::from_millis(
            self.now().millis().saturating_add(wait.as_millis().try_into().unwrap_or(i64::MAX)),
        )
    }

    /// Waits this long.
    pub async fn sleep(&self, wait: Duration) {
        match self {
            Self::System => tokio::time::sleep(wait).await,
            Self::Manual(_) => self.sleep_until(self.after(wait)).await,
        }
    }

    /// Waits until then.
    pub async fn sleep_until(&self, then: Timestamp) {
        match self {
            Self::System => {
                // Both clocks round, so one more millisecond makes sure that the time has come.
                let wait = (then.millis() + 1 - self.now().millis()).try_into().unwrap_or(0);
                tokio::time::sleep(Duration::from_millis(wait)).await;
            }
            Self::Manual(time) => _ = time.subscribe().wait_for(|now| *now >= then).await,
        }
    }
}
