//! A throwaway server, in a process of its own so that its cost can be told from the load's.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::timeout;

const STARTING_TIME: Duration = Duration::from_secs(30);
const STOPPING_TIME: Duration = Duration::from_secs(15);

/// A running `hexhall serve` on loopback. It is killed if dropped.
pub struct Node {
    child: Child,
    /// Where it listens.
    pub address: SocketAddr,
    /// The id of its process.
    pub id: u32,
}

impl Node {
    /// Starts `program`, in `folder` if given, with default settings and no limits, and waits until it is ready.
    pub async fn start(
        program: &Path,
        database: &str,
        nats: Option<&str>,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().to_ascii_uppercase().starts_with("HEXHALL_") {
                command.env_remove(name);
            }
        }
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut child = command
            .args(["serve", "--unlimited", "--bind=127.0.0.1:0", &format!("--database={database}")])
            .args(nats.map(|url| format!("--nats={url}")))
            .env("HEXHALL_LOG_LEVEL", "warn")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (id, output) = child.id().zip(child.stdout.take()).context("the server ended at once")?;
        let line = timeout(STARTING_TIME, BufReader::new(output).lines().next_line())
            .await
            .with_context(|| format!("the server was not ready within {STARTING_TIME:?}"))??;
        let address = line.and_then(|line| line.strip_prefix("listening on http://")?.parse().ok());
        Ok(Self { address: address.context("the server did not start")?, id, child })
    }

    /// Lets it close its database, and returns once the process is gone.
    pub async fn stop(mut self) {
        if !self.ask_to_stop() || timeout(STOPPING_TIME, self.child.wait()).await.is_err() {
            let _ = self.child.kill().await;
        }
    }

    #[cfg(unix)]
    fn ask_to_stop(&self) -> bool {
        use rustix::process::{Pid, Signal, kill_process};
        Pid::from_raw(self.id.cast_signed()).is_some_and(|id| kill_process(id, Signal::TERM).is_ok())
    }

    #[cfg(not(unix))]
    fn ask_to_stop(&self) -> bool {
        false
    }
}
