//! The server as its host meets it: a process with settings and a log, alone and behind nginx.
#![cfg(target_os = "linux")]

mod caller;
mod hosted;
mod nginx;
mod process;
mod proxied;

/// Fails a test that would otherwise hang.
async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(std::time::Duration::from_secs(60), future).await.expect("waited a minute in vain")
}
