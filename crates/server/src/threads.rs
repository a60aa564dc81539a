//! Games and HTTP have a runtime each, so that no page of history, however costly, holds up a move.

use std::io;
use std::sync::{Arc, OnceLock};

use hexhall_store::Traffic;
use tokio::runtime::{Builder, Handle, Runtime};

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

fn doze() {
    if let Some(journal) = JOURNAL.get() {
        journal.doze();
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
