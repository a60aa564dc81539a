//! Knows the outages, so that time in which nobody could move is charged to nobody.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use hexhall_protocol::{Timestamp, Uuid};
use hexhall_store::{Error, Outage, Store};
use parking_lot::{RwLock, RwLockReadGuard};

/// Beats come every second, so a longer gap than this is an outage.
const GAP_MS: i64 = 2_500;

pub(super) struct Liveness {
    store: Store,
    node: Option<Uuid>,
    outages: RwLock<Vec<Outage>>,
    /// When this server began its last beat. A beat vouches for nothing that came after its start.
    beaten: AtomicI64,
    /// A write has failed since then, so even a short gap is an outage.
    troubled: AtomicBool,
    /// Held while beating. It has when the last attempt ended, and how.
    attempt: tokio::sync::Mutex<(Timestamp, Result<(), Error>)>,
}

impl Liveness {
    pub async fn start(store: Store, node: Option<Uuid>) -> Result<Self, Error> {
        let liveness = Self {
            store,
            node,
            outages: RwLock::default(),
            beaten: AtomicI64::new(0),
            // The only server knows that nobody served before it started.
            troubled: AtomicBool::new(node.is_none()),
            attempt: (Timestamp::default(), Ok(())).into(),
        };
        liveness.beat().await.map(|()| liveness)
    }

    pub fn outages(&self) -> RwLockReadGuard<'_, Vec<Outage>> {
        self.outages.read()
    }

    pub fn is_fresh(&self) -> bool {
        !self.troubled.load(Ordering::Relaxed)
            && Timestamp::now().millis() - self.beaten.load(Ordering::Relaxed) <= GAP_MS
    }

    pub fn trouble(&self) {
        self.troubled.store(true, Ordering::Relaxed);
    }

    /// Makes sure that no outage is going unrecorded, before anyone's time is charged.
    pub async fn confirm(&self) -> Result<(), Error> {
        if self.is_fresh() { Ok(()) } else { Box::pin(self.beat()).await }
    }

    /// Marks the moment at which this server stopped, unless the database is away.
    pub async fn last_beat(&self) {
        if self.is_fresh() {
            let _ = self.beat().await;
        }
    }

    /// Writes a beat. Callers who come together share one.
    pub async fn beat(&self) -> Result<(), Error> {
        let asked = Timestamp::now();
        let mut attempt = self.attempt.lock().await;
        if attempt.0 <= asked {
            let mut outcome = self.write().await;
            // An outage that began during that beat is recorded only by the next.
            if outcome.is_ok() && !self.is_fresh() {
                outcome = self.write().await;
            }
            *attempt = (Timestamp::now(), outcome);
        }
        attempt.1.clone()
    }

    async fn write(&self) -> Result<(), Error> {
        let began = Timestamp::now();
        let gap_ms = if self.troubled.load(Ordering::Relaxed) { 0 } else { GAP_MS };
        let known = self.outages.read().last().map(|outage| outage.began).unwrap_or_default();
        let found = self.store.beat(self.node, gap_ms, known).await.inspect_err(|_| self.trouble())?;
        self.outages.write().extend(found);
        self.beaten.store(began.millis(), Ordering::Relaxed);
        if gap_ms == 0 {
            self.troubled.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}
