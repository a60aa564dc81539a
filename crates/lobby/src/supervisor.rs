//! Runs background tasks until the server stops, and notices when one that must keep running has ended.

use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;

/// Clones share their tasks.
#[derive(Debug, Clone, Default)]
pub struct Supervisor {
    stopping: CancellationToken,
    first_failed: Arc<OnceLock<&'static str>>,
}

impl Supervisor {
    /// Runs a task that the server cannot do without. If it returns or panics, the server has failed.
    pub fn supervise(&self, name: &'static str, task: impl Future<Output = ()> + Send + 'static) {
        let running = tokio::spawn(self.stopping.clone().run_until_cancelled_owned(task));
        let first_failed = self.first_failed.clone();
        tokio::spawn(async move {
            if !matches!(running.await, Ok(None)) {
                tracing::error!(task = name, "a background task has ended; restart the server");
                first_failed.get_or_init(|| name);
            }
        });
    }

    /// Runs a task that ends by itself.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }

    /// The name of a supervised task that has ended.
    pub fn failed(&self) -> Option<&'static str> {
        self.first_failed.get().copied()
    }

    /// Drops every task.
    pub fn stop(&self) {
        self.stopping.cancel();
    }
}
