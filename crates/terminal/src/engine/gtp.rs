//! A child process that speaks the Go Text Protocol.

use std::ffi::OsString;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time;

/// The most output that one command may cause.
const LONGEST_ANSWER: u64 = 1 << 20;
/// How long a process gets to finish exiting.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// The first line of an engine's answer: `Err` if it rejected the command.
pub type Answer = Result<String, String>;

/// Dropping it kills the process, and on Unix all that it has started.
pub struct Gtp {
    #[cfg(unix)]
    _group: ProcessGroup,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

/// An engine is often a script round the real program, which would outlive the script.
#[cfg(unix)]
struct ProcessGroup(Option<u32>);

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(leader) = self.0.and_then(|id| Pid::from_raw(id.cast_signed())) {
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}

impl Gtp {
    pub fn start(command: &[OsString]) -> Result<Self> {
        let (program, arguments) = command.split_first().context("name the engine's command after --")?;
        let mut command = Command::new(program);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start the engine {}", program.display()))?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        Ok(Self {
            #[cfg(unix)]
            _group: ProcessGroup(child.id()),
            child,
            input,
            output: BufReader::new(output),
        })
    }

    /// After an error, or if this is cancelled, the engine is out of step and must not be asked again.
    pub async fn ask(&mut self, command: &str, timeout: Duration) -> Result<Answer> {
        match time::timeout(timeout, self.exchange(command)).await {
            Ok(Ok(Some(answer))) => Ok(answer),
            Ok(Ok(None)) => match time::timeout(EXIT_TIMEOUT, self.child.wait()).await {
                Ok(Ok(status)) => bail!("the engine stopped ({status}) before it answered `{command}`"),
                _ => bail!("the engine closed its pipe before it answered `{command}`"),
            },
            Ok(Err(error)) => Err(error),
            Err(_) => bail!("the engine did not answer `{command}` within {:.0} s", timeout.as_secs_f64()),
        }
    }

    /// Like `ask`, for a command that the engine must accept.
    pub async fn tell(&mut self, command: &str, timeout: Duration) -> Result<String> {
        self.ask(command, timeout).await?.map_err(|why| anyhow!("the engine rejected `{command}`: {why}"))
    }

    pub async fn quit(mut self) {
        if self.ask("quit", EXIT_TIMEOUT).await.is_ok() {
            let _ = time::timeout(EXIT_TIMEOUT, self.child.wait()).await;
        }
    }

    /// `None` if the engine has gone.
    async fn exchange(&mut self, command: &str) -> Result<Option<Answer>> {
        if self.input.write_all(format!("{command}\n").as_bytes()).await.is_err() {
            return Ok(None);
        }
        let mut output = (&mut self.output).take(LONGEST_ANSWER);
        let mut answer = None;
        loop {
            let mut line = Vec::new();
            if output.read_until(b'\n', &mut line).await? == 0 {
                anyhow::ensure!(output.limit() > 0, "the engine wrote over 1 MiB in answer to `{command}`");
                return Ok(None);
            }
            let line = String::from_utf8_lossy(&line);
            let rest = |rest: &str| rest.trim().chars().take(200).collect();
            match (line.trim().split_at_checked(1), &answer) {
                (_, Some(_)) if line.trim().is_empty() => return Ok(answer),
                (Some((_, text)), None) if is_decoration(text) => {}
                (Some(("=", text)), None) => answer = Some(Ok(rest(text))),
                (Some(("?", text)), None) => answer = Some(Err(rest(text))),
                // A banner or a log line before the answer, or more lines of it.
                _ => {}
            }
        }
    }
}

/// Whether a line that goes on like this after its first character is a rule or a frame, as in `=== Hex ===`.
fn is_decoration(rest: &str) -> bool {
    rest.ends_with('=') || rest.starts_with(|c: char| !c.is_alphanumeric() && !c.is_whitespace())
}
