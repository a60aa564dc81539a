//! Group commit: everything that is waiting goes into one transaction, and shares one fsync.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use crate::accounts::Guest;
use crate::append::{self, Append};
use crate::sql::Dialect;
use crate::writer::Writer;
use crate::{Error, Result, Store, ratings};

const LARGEST_BATCH: usize = 1024;
/// With this many writers at once, commits are paced. One costs as much CPU as a dozen moves, so a fast
/// disk would otherwise spend it all on tiny batches. A lone move never waits.
const CROWD: usize = 4;
/// From the start of one paced commit to the next: at least, for each write in it, and at most.
const PACE: (Duration, Duration, Duration) =
    (Duration::from_millis(2), Duration::from_micros(100), Duration::from_millis(8));

/// What commits as a whole.
pub(crate) enum Write {
    Appends(Vec<Append>),
    Guest(Guest),
}

struct Waiting {
    write: Write,
    done: oneshot::Sender<Result<()>>,
}

/// What the journal has done since the start.
#[derive(Debug, Default)]
pub struct Traffic {
    /// Transactions committed.
    pub commits: AtomicU64,
    /// Commands and new guests in them.
    pub writes: AtomicU64,
    /// Time spent in them.
    pub microseconds: AtomicU64,
    /// Writes that lost to another writer, or to a taken name.
    pub conflicts: AtomicU64,
    /// Transactions that failed.
    pub failures: AtomicU64,
    /// In a crowd: when the next commit may start.
    doze_until: Mutex<Option<Instant>>,
}

impl Traffic {
    /// In a crowd a move waits for the next commit anyway. So a thread with nothing to do may block here
    /// until then, and read all the moves in one go, rather than be woken for each.
    pub fn doze(&self) {
        let Some(until) = *self.doze_until.lock() else { return };
        std::thread::park_timeout(until.saturating_duration_since(Instant::now()));
    }
}

pub(crate) struct Journal {
    // Each caller waits for its answer, so the queue is no longer than the number of sockets and rooms.
    queue: mpsc::UnboundedSender<Waiting>,
    traffic: Arc<Traffic>,
}

impl Store {
    /// Commits the appends as a whole. `Conflict` means that one did not follow its game's last event,
    /// or that a new game's id, code or nonce is taken.
    pub async fn append(&self, appends: Vec<Append>) -> Result<()> {
        self.0.journal.write(Write::Appends(appends)).await
    }

    /// The journal's counters.
    pub fn traffic(&self) -> &Arc<Traffic> {
        &self.0.journal.traffic
    }
}

impl Journal {
    pub fn start(writer: Arc<Writer>) -> Self {
        let (queue, waiting) = mpsc::unbounded_channel();
        let traffic = Arc::<Traffic>::default();
        tokio::spawn(run(writer, waiting, traffic.clone()));
        Self { queue, traffic }
    }

    pub async fn write(&self, write: Write) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        let _ = self.queue.send(Waiting { write, done });
        outcome.await.unwrap_or_else(|_| Err(Error::Unavailable("the server is stopping".into())))
    }

    /// Returns once everything queued so far has been answered.
    pub async fn drain(&self) {
        let _ = self.write(Write::Appends(Vec::new())).await;
    }
}

async fn run(writer: Arc<Writer>, mut queue: mpsc::UnboundedReceiver<Waiting>, traffic: Arc<Traffic>) {
    let mut batch = Vec::new();
    let mut not_before = None;
    while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
        if let Some(time) = not_before.filter(|time| *time > Instant::now()) {
            tokio::time::sleep_until(time).await;
            // Sockets that woke with the timer add their moves first.
            tokio::task::yield_now().await;
            let room = LARGEST_BATCH - batch.len();
            batch.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        }
        let (started, size) = (Instant::now(), batch.len());
        let (least, each, most) = PACE;
        let next = started + most.min(least + each * u32::try_from(size).unwrap_or(u32::MAX));
        // SQLite rouses the thread that waits for it. Postgres answers on a socket, which must be watched.
        let may_doze = size >= CROWD && writer.dialect() == Dialect::Sqlite;
        *traffic.doze_until.lock() = may_doze.then_some(next);
        commit_apart(&writer, std::mem::take(&mut batch), &traffic).await;
        let micros = started.elapsed().as_micros().try_into().unwrap_or(u64::MAX);
        traffic.microseconds.fetch_add(micros, Ordering::Relaxed);
        not_before = (size + queue.len() >= CROWD).then_some(next);
        *traffic.doze_until.lock() = not_before;
    }
}

/// Halves a batch that holds a conflict until the conflict stands alone, so it fails nobody else.
async fn commit_apart(writer: &Writer, batch: Vec<Waiting>, traffic: &Traffic) {
    let mut parts = vec![batch];
    while let Some(mut part) = parts.pop() {
        let outcome = commit(writer, &part).await;
        match &outcome {
            Err(Error::Conflict(_)) if part.len() > 1 => {
                parts.push(part.split_off(part.len() / 2));
                parts.push(part);
                continue;
            }
            Err(Error::Conflict(_)) => drop(traffic.conflicts.fetch_add(1, Ordering::Relaxed)),
            Err(_) => {
                traffic.failures.fetch_add(1, Ordering::Relaxed);
                part.extend(parts.drain(..).flatten());
            }
            Ok(()) => {
                traffic.commits.fetch_add(1, Ordering::Relaxed);
                traffic.writes.fetch_add(part.len() as u64, Ordering::Relaxed);
            }
        }
        for waiting in part {
            let _ = waiting.done.send(outcome.clone());
        }
    }
}

async fn commit(writer: &Writer, batch: &[Waiting]) -> Result<()> {
    let (mut appends, mut guests) = (Vec::with_capacity(batch.len()), Vec::new());
    for waiting in batch {
        match &waiting.write {
            Write::Appends(some) => appends.extend(some),
            Write::Guest(guest) => guests.push(guest),
        }
    }
    // Nodes that lock rows in the same order cannot deadlock.
    appends.sort_by_key(|append| append.game);
    let mut statements = Guest::statements(writer.dialect(), &guests);
    statements.extend(append::statements(writer.dialect(), &appends)?);
    if statements.is_empty() {
        return Ok(());
    }
    let summaries = appends.iter().filter_map(|append| append.summary.as_deref());
    let rated: Vec<_> = summaries.filter(|summary| summary.rated && summary.result.is_some()).collect();
    if rated.is_empty() {
        return writer.run(statements).await;
    }
    let mut tx = writer.begin().await?;
    tx.run_all(statements).await?;
    for summary in rated {
        ratings::rate(&mut tx, summary).await?;
    }
    tx.commit().await
}
