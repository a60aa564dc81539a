//! A few threads for work that would stall the async workers.

use std::sync::Arc;

use hexhall_protocol::ErrorCode;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::error::{Error, StartError, refuse};

/// Runs jobs in the order given, at a lower priority than games. Its threads end when it is dropped.
#[derive(Clone)]
pub struct Pool {
    threads: Arc<ThreadPool>,
    permits: Arc<Semaphore>,
    most_jobs: usize,
}

impl Pool {
    /// Starts `threads` threads. A job that finds `most_waiting` others waiting is refused.
    pub fn new(name: &'static str, threads: usize, most_waiting: usize) -> Result<Self, StartError> {
        Self::with_niceness(name, threads, most_waiting, 10)
    }

    /// The same, below every other pool.
    pub fn lowest(name: &'static str, threads: usize, most_waiting: usize) -> Result<Self, StartError> {
        Self::with_niceness(name, threads, most_waiting, 19)
    }

    fn with_niceness(
        name: &'static str,
        threads: usize,
        most_waiting: usize,
        #[cfg_attr(not(target_os = "linux"), allow(unused_variables))] niceness: i32,
    ) -> Result<Self, StartError> {
        let builder = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |_| name.into())
            .panic_handler(drop);
        // Only on Linux is this the thread's priority rather than the whole process's.
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(move |_| _ = rustix::process::nice(niceness));
        let most_jobs = threads.saturating_add(most_waiting).min(Semaphore::MAX_PERMITS);
        Ok(Self { threads: builder.build()?.into(), permits: Semaphore::new(most_jobs).into(), most_jobs })
    }

    /// How many jobs there are for each thread, rounded up.
    pub fn jobs_a_thread(&self) -> usize {
        (self.most_jobs - self.permits.available_permits()).div_ceil(self.threads.current_num_threads())
    }

    /// Waits for a thread to do `work`.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let Ok(permit) = self.permits.clone().try_acquire_owned() else {
            return refuse(ErrorCode::RateLimited, "the server is busy; try again in a moment");
        };
        let (done, outcome) = oneshot::channel();
        self.threads.spawn_fifo(move || {
            if !done.is_closed() {
                let value = work();
                drop(permit);
                let _ = done.send(value);
            }
        });
        outcome.await.map_err(|_| Error::Panicked)
    }
}
