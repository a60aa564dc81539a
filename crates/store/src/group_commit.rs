//! Everything that is waiting goes into one transaction, and shares one fsync.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use crate::commit::{self, Commit};
use crate::error::{Error, Result};
use crate::pacing::Pacing;
use crate::writer::Writer;

const LARGEST_BATCH: usize = 1024;

/// What has been committed since the start.
#[derive(Debug, Default)]
pub struct CommitStats {
    /// Transactions that succeeded.
    pub transactions: AtomicU64,
    /// Commands and new guests in them.
    pub writes: AtomicU64,
    /// Time spent in transactions.
    pub microseconds: AtomicU64,
    /// Writes that lost to another writer, or to a taken name.
    pub conflicts: AtomicU64,
    /// Transactions that failed.
    pub failures: AtomicU64,
}

struct Waiting {
    commit: Commit,
    done: oneshot::Sender<Result<()>>,
}

pub(crate) struct GroupCommit {
    /// Each caller waits for its answer, so the queue is no longer than the number of sockets and rooms.
    queue: mpsc::UnboundedSender<Waiting>,
    pub stats: Arc<CommitStats>,
}

impl GroupCommit {
    pub fn start(writer: Arc<Writer>) -> Self {
        let ((queue, waiting), stats) = (mpsc::unbounded_channel(), Arc::<CommitStats>::default());
        tokio::spawn(run(writer, waiting, stats.clone()));
        Self { queue, stats }
    }

    pub async fn commit(&self, commit: Commit) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let _ = self.queue.send(Waiting { commit, done });
        outcome.await.unwrap_or_else(|_| Err(Error::Unavailable("the task that commits has ended".into())))
    }

    pub fn is_running(&self) -> bool {
        !self.queue.is_closed()
    }
}

async fn run(writer: Arc<Writer>, mut queue: mpsc::UnboundedReceiver<Waiting>, stats: Arc<CommitStats>) {
    let (mut batch, mut pacing) = (Vec::new(), Pacing::new(Instant::now()));
    while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        let (started, size) = (Instant::now(), batch.len());
        write_isolating_conflicts(&writer, std::mem::take(&mut batch), &stats).await;
        stats
            .microseconds
            .fetch_add(started.elapsed().as_micros().try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
        if let Some(next) = pacing.next_start(started, size, queue.len()) {
            tokio::time::sleep_until(next).await;
            // Sockets that woke with the timer add their moves first.
            tokio::task::yield_now().await;
        }
    }
}

/// Halves a batch that holds a conflict until the conflict stands alone, so it fails nobody else.
async fn write_isolating_conflicts(writer: &Writer, batch: Vec<Waiting>, stats: &CommitStats) {
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let commits: Vec<&Commit> = part.iter().map(|waiting| &waiting.commit).collect();
        let outcome = commit::write(writer, &commits).await;
        match &outcome {
            Err(Error::Conflict(_) | Error::Damaged(_)) if part.len() > 1 => {
                parts.push(part.split_off(part.len() / 2));
                parts.push(part);
                continue;
            }
            Err(Error::Conflict(_)) => _ = stats.conflicts.fetch_add(1, Ordering::Relaxed),
            Err(Error::Damaged(_)) => _ = stats.failures.fetch_add(1, Ordering::Relaxed),
            Err(Error::Unavailable(_)) => {
                stats.failures.fetch_add(1, Ordering::Relaxed);
                part.extend(parts.drain(..).flatten());
            }
            Ok(()) => {
                stats.transactions.fetch_add(1, Ordering::Relaxed);
                stats.writes.fetch_add(part.len() as u64, Ordering::Relaxed);
            }
        }
        for waiting in part {
            let _ = waiting.done.send(outcome.clone());
        }
    }
}
