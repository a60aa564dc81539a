//! Writes this server's heartbeats and knows the outages, so that time in which nobody could move is charged to
//! nobody.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::time::Instant;

use hexhall_protocol::{Timestamp, Uuid};
use hexhall_room::Outage;
use hexhall_store::{Error, Store, Times};
use parking_lot::{RwLock, RwLockReadGuard};

use crate::clock::WallClock;
use crate::rows;

/// Heartbeats come every second, so a longer gap than this is an outage.
const GAP_MS: i64 = 2_500;

pub(crate) struct Heartbeat {
    store: Store,
    clock: WallClock,
    node: Option<Uuid>,
    outages: RwLock<Vec<Outage>>,
    /// The last time that this server alone went without a heartbeat.
    last_stall: RwLock<Option<Outage>>,
    nodes: RwLock<Vec<Uuid>>,
    /// When this server began its last heartbeat, which vouches for nothing after its start.
    last_began: AtomicI64,
    /// A write has failed since then, so even a short gap is an outage.
    has_failed: AtomicBool,
    attempts: AtomicU64,
    /// Held while writing. It has how the last attempt ended.
    outcome: tokio::sync::Mutex<Result<(), Error>>,
}

impl Heartbeat {
    pub async fn start(store: Store, clock: WallClock, node: Option<Uuid>) -> Result<Self, Error> {
        let heartbeat = Self {
            store,
            clock,
            node,
            outages: RwLock::default(),
            last_stall: RwLock::default(),
            nodes: RwLock::default(),
            last_began: AtomicI64::new(0),
            // The only server knows that nobody served before it started.
            has_failed: AtomicBool::new(node.is_none()),
            attempts: AtomicU64::new(0),
            outcome: Ok(()).into(),
        };
        heartbeat.send().await.map(|()| heartbeat)
    }

    pub fn outages(&self) -> RwLockReadGuard<'_, Vec<Outage>> {
        self.outages.read()
    }

    pub fn last_stall(&self) -> Option<Outage> {
        *self.last_stall.read()
    }

    /// Whether this node is writing to the same database, rather than to a copy of it.
    pub fn is_peer(&self, node: Uuid) -> bool {
        self.nodes.read().contains(&node)
    }

    pub fn is_fresh(&self) -> bool {
        !self.has_failed.load(Ordering::Relaxed)
            && self.clock.now().millis() - self.last_began.load(Ordering::Relaxed) <= GAP_MS
    }

    pub fn note_failure(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    /// Makes sure that no outage is going unrecorded, before anyone's time is charged.
    pub async fn confirm(&self) -> Result<(), Error> {
        if self.is_fresh() { Ok(()) } else { Box::pin(self.send()).await }
    }

    /// Writes a heartbeat. Callers who come together share one.
    pub async fn send(&self) -> Result<(), Error> {
        let ended_before = self.attempts.load(Ordering::Relaxed);
        let mut outcome = self.outcome.lock().await;
        if self.attempts.load(Ordering::Relaxed) == ended_before {
            *outcome = self.write().await;
            // An outage that began during that heartbeat is recorded only by the next.
            if outcome.is_ok() && !self.is_fresh() {
                *outcome = self.write().await;
            }
            self.attempts.fetch_add(1, Ordering::Relaxed);
        }
        outcome.clone()
    }

    /// Nodes all go by Postgres's clock, so their own need not agree. Time never goes back behind a heartbeat.
    fn read_clock(&self, times: Times) -> i64 {
        let system = Timestamp::now().millis();
        let right =
            times.database.filter(|_| self.node.is_some()).unwrap_or(system).max(times.last_heartbeat);
        if self.last_began.load(Ordering::Relaxed) == 0 && (right - system).abs() > GAP_MS {
            let ahead_ms = system - right;
            tracing::warn!(
                ahead_ms,
                "this machine's clock differs from the database's time, which games go by"
            );
        }
        self.clock.steer(Timestamp::from_millis(right));
        self.clock.now().millis()
    }

    async fn write(&self) -> Result<(), Error> {
        let started = Instant::now();
        let gap_ms = if self.has_failed.load(Ordering::Relaxed) { 0 } else { GAP_MS };
        let known = self.outages.read().last().map_or(0, |outage| outage.began.millis());
        let reply = self.store.heartbeat(self.node, gap_ms, known, |times| self.read_clock(times)).await;
        let (reply, now) = (reply.inspect_err(|_| self.note_failure())?, self.clock.now());
        let before =
            self.last_began.swap(now.millis() - started.elapsed().as_millis() as i64, Ordering::Relaxed);
        if before > 0 && now.millis() - before > GAP_MS && reply.outages.is_empty() {
            *self.last_stall.write() = Some(rows::outage((before, now.millis())));
        }
        self.outages.write().extend(reply.outages.into_iter().map(rows::outage));
        *self.nodes.write() = reply.nodes;
        if gap_ms == 0 {
            self.has_failed.store(false, Ordering::Relaxed);
        }
        Ok(())
    }
}
