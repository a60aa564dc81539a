//! Games and HTTP have a runtime each, so that no page of history, however costly, holds up a move.
//! `docs/performance.md` has what a single runtime would cost.

use std::io;

use tokio::runtime::{Builder, Handle, Runtime};

fn half_the_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).max(1))
}

/// The runtime on which to start a server. Half the cores are left to the database, HTTP and bots.
pub fn game_runtime() -> io::Result<Runtime> {
    let mut builder = match half_the_cores() {
        1 => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };
    builder.worker_threads(half_the_cores()).thread_name("games").enable_all().build()
}

/// The runtime for HTTP. Unlike a plain one, it may be dropped inside another.
pub(crate) struct HttpRuntime(Handle, Option<Runtime>);

impl HttpRuntime {
    pub fn start() -> io::Result<Self> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(half_the_cores())
            .thread_name("http")
            .enable_all()
            .build()?;
        Ok(Self(runtime.handle().clone(), Some(runtime)))
    }

    pub fn handle(&self) -> &Handle {
        &self.0
    }
}

impl Drop for HttpRuntime {
    fn drop(&mut self) {
        if let Some(runtime) = self.1.take() {
            runtime.shutdown_background();
        }
    }
}
