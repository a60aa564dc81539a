//! Games and HTTP have a runtime each, so that no page of history, however costly, holds up a move.

use std::io;
use std::sync::{Arc, OnceLock};

use hexhall_store::Traffic;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::time::Instant;

fn half_the_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1))
}

/// The runtime on which to start a server. Half the cores are left to the database, HTTP and bots; and
/// threads that pass sockets' work to and fro would spend more CPU on each move than one alone.
pub fn game_runtime() -> io::Result<Runtime> {
    let mut builder = match half_the_cores() {
        1 => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };
    builder.worker_threads(half_the_cores()).thread_name("games").on_thread_park(doze).enable_all().build()
}

/// The journal of this process's server.
pub(crate) static JOURNAL: OnceLock<Arc<Traffic>> = OnceLock::new();

/// In a crowd a move waits for the next commit anyway. So a thread with nothing to do sleeps until then,
/// and reads all the moves in one go, rather than being woken for each.
fn doze() {
    if let Some(until) = JOURNAL.get().and_then(|journal| *journal.paused_until.lock().ok()?) {
        std::thread::sleep(until.saturating_duration_since(Instant::now()));
    }
}

/// The runtime for HTTP. Unlike a plain one, it may be dropped inside another.
pub(crate) struct HttpThreads {
    pub handle: Handle,
    runtime: Option<Runtime>,
}

impl HttpThreads {
    pub fn start() -> io::Result<Self> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(half_the_cores())
            .thread_name("http")
            .enable_all()
            .build()?;
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

impl Drop for HttpThreads {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
