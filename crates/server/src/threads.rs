//! Games and HTTP have a runtime each, so that no page of history, however costly, holds up a move.

use std::io;

use tokio::runtime::{Builder, Handle, Runtime};

fn half_the_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1))
}

/// The runtime on which to start a server. Half the cores are left to the database, HTTP and bots; and
/// threads that pass sockets' work to and fro would spend a quarter more CPU on each move than one alone.
pub fn game_runtime() -> io::Result<Runtime> {
    match half_the_cores() {
        1 => Builder::new_current_thread().enable_all().build(),
        threads => {
            Builder::new_multi_thread().worker_threads(threads).thread_name("games").enable_all().build()
        }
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
