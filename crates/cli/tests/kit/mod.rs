//! The test kit: what every suite that runs the `hexhall` binary is built from.
//!
//! It is plain blocking code. An async test uses it on a multi-threaded runtime, so that its tasks go on meanwhile.
#![allow(dead_code, unused_imports, reason = "no suite uses all of it")]

mod process;
mod server;
#[cfg(target_os = "linux")]
mod services;
mod socket;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

pub use process::{Folder, HEXHALL, Process, exits_with, fails, hexhall, succeeds};
#[cfg(unix)]
pub use rustix::process::{Resource, Signal};
pub use server::Server;
#[cfg(target_os = "linux")]
pub use services::{Database, Nats, Postgres, run_sql};
pub use socket::{Socket, hex};

/// Long enough for a loaded machine. It only ever ends a test that has failed.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// For the async parts of blocking tests.
pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < TIMEOUT, "waited in vain until {what}");
        pause(10);
    }
}

/// Fails an async test that would otherwise hang.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIMEOUT, future).await.expect("waited in vain")
}

pub fn pause(ms: u64) {
    std::thread::sleep(Duration::from_millis(ms));
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
