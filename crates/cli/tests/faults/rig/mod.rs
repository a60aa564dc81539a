//! What the tests are built from. They are plain blocking code; loads and proxies run on a runtime beside them.

mod ledger;
mod load;
mod process;
mod proxy;
mod server;
mod services;
mod socket;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

pub use load::Load;
pub use process::{fails, succeeds};
pub use proxy::{Mishap, Proxy};
pub use rustix::process::{Resource, Signal};
pub use server::Server;
pub use services::{Database, Nats, Postgres};
pub use socket::{Socket, hex};

/// Long enough for a loaded machine. It only ever ends a test that has failed.
const PATIENCE: Duration = Duration::from_secs(60);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        pause(10);
    }
}

pub fn pause(ms: u64) {
    std::thread::sleep(Duration::from_millis(ms));
}

/// A number that a soak raises through a variable.
pub fn soak(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
