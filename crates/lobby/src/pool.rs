//! A few threads for work that would stall the async workers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use hexhall_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::refuse;

type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs in the order given, at a lower priority than games. Its threads end when it is dropped.
#[derive(Clone)]
pub struct Pool {
    jobs: mpsc::Sender<Job>,
    unfinished: Arc<AtomicUsize>,
    threads: usize,
    most_waiting: usize,
}

impl Pool {
    /// Starts `threads` threads. A job that finds `most_waiting` others waiting is refused.
    pub fn new(name: &str, threads: usize, most_waiting: usize) -> Result<Self, hexhall_store::Error> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = queue.clone();
            std::thread::Builder::new()
                .name(name.into())
                .spawn(move || {
                    // Only on Linux is this the thread's priority rather than the whole process's.
                    #[cfg(target_os = "linux")]
                    let _ = rustix::process::nice(10);
                    while let Some(job) = { queue.lock().recv().ok() } {
                        job();
                    }
                })
                .map_err(|error| hexhall_store::Error::Refused(format!("cannot start a thread: {error}")))?;
        }
        Ok(Self { jobs, unfinished: Arc::default(), threads, most_waiting })
    }

    /// How many jobs there are for each thread, rounded up.
    pub fn crowding(&self) -> usize {
        self.unfinished.load(Ordering::Relaxed).div_ceil(self.threads)
    }

    /// Waits for a thread to do `work`.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let unfinished = self.unfinished.clone();
        if unfinished.fetch_add(1, Ordering::Relaxed) >= self.most_waiting.saturating_add(self.threads) {
            unfinished.fetch_sub(1, Ordering::Relaxed);
            return refuse(ErrorCode::RateLimited, "the server is busy; try again in a moment");
        }
        let (done, outcome) = oneshot::channel();
        let _ = self.jobs.send(Box::new(move || {
            let value = if done.is_closed() { None } else { catch_unwind(AssertUnwindSafe(work)).ok() };
            unfinished.fetch_sub(1, Ordering::Relaxed);
            value.map(|value| done.send(value));
        }));
        outcome
            .await
            .or_else(|_| refuse(ErrorCode::Unavailable, "the server failed at that; its log says why"))
    }
}
