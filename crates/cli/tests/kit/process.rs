//! Child processes, which end with the test and show their output if it fails.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

#[cfg(unix)]
use rustix::process::{self as unix, Pid, Signal};
use tempfile::{NamedTempFile, TempDir};

use super::wait_until;

pub const HEXHALL: &str = env!("CARGO_BIN_EXE_hexhall");

pub struct Process {
    child: Child,
    name: String,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
    /// How many bytes of its standard output [`expect`](Self::expect) has passed.
    read: usize,
}

fn contents(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap()).into()
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        command.stdin(Stdio::piped()).stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        let name = format!("{command:?}");
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot run {name}: {error}"));
        Self { child, name, stdout, stderr, read: 0 }
    }

    pub fn stdout(&self) -> String {
        contents(&self.stdout)
    }

    pub fn stderr(&self) -> String {
        contents(&self.stderr)
    }

    /// Standard output so far, and then standard error.
    pub fn output(&self) -> String {
        self.stdout() + &self.stderr()
    }

    /// Types these lines.
    pub fn enter(&mut self, lines: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self
    }

    /// Waits for a whole line that holds `part`, anywhere in the output, and gives the rest of it.
    #[track_caller]
    pub fn prints(&mut self, part: &str) -> String {
        self.wait_for(part, |process| Some(process.output().split_once(part)?.1.split_once('\n')?.0.into()))
    }

    /// Reads standard output on to the next line that holds `part`, and gives the rest of that line.
    #[track_caller]
    pub fn expect(&mut self, part: &str) -> String {
        self.wait_for(part, |process| {
            let text = process.stdout();
            let (rest, later) = text[process.read..].split_once(part)?.1.split_once('\n')?;
            process.read = text.len() - later.len();
            Some(rest.into())
        })
    }

    #[track_caller]
    pub fn word_after(&mut self, part: &str) -> String {
        self.expect(part).split(' ').next().unwrap().trim_end_matches(':').into()
    }

    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        wait_until("it ends", || self.status().is_some());
        self.status().unwrap()
    }

    /// Ends its input, checks its exit code, and gives all that it printed.
    #[track_caller]
    pub fn exits_with(&mut self, code: i32) -> String {
        drop(self.child.stdin.take());
        assert_eq!(self.ends().code(), Some(code));
        self.output()
    }

    pub fn kill(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    #[track_caller]
    fn wait_for(&mut self, part: &str, mut find: impl FnMut(&mut Self) -> Option<String>) -> String {
        let mut found = None;
        wait_until(&format!("it prints {part:?}"), || {
            let has_ended = self.status().is_some();
            found = find(self);
            assert!(found.is_some() || !has_ended, "it ended without printing {part:?}");
            found.is_some()
        });
        found.unwrap()
    }
}

#[cfg(unix)]
impl Process {
    pub fn signal(&self, signal: Signal) {
        unix::kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Returns once every thread has stopped.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
        unix::waitpid(Some(Pid::from_child(&self.child)), unix::WaitOptions::UNTRACED).unwrap();
    }

    /// Sets a soft limit, or with `None` lifts it as far as it goes.
    #[cfg(target_os = "linux")]
    pub fn limit(&self, resource: unix::Resource, most: Option<u64>) {
        let maximum = unix::getrlimit(resource).maximum;
        let limit = unix::Rlimit { current: most.or(maximum), maximum };
        unix::prlimit(Some(Pid::from_child(&self.child)), resource, limit).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let output = self.output();
            let lines: Vec<_> = output.lines().collect();
            eprintln!("--- {}\n{}", self.name, lines[lines.len().saturating_sub(40)..].join("\n"));
        }
    }
}

/// `hexhall`, deaf to the settings of whoever runs the tests.
pub fn hexhall(arguments: &[&str]) -> Command {
    let needed = std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "SYSTEMROOT");
    let mut command = Command::new(HEXHALL);
    command.env_clear().envs(needed).args(arguments);
    command
}

/// Runs `hexhall` to its end, and gives all that it printed.
#[track_caller]
pub fn succeeds(arguments: &[&str]) -> String {
    exits_with(0, &mut hexhall(arguments))
}

#[track_caller]
pub fn fails(arguments: &[&str]) -> String {
    exits_with(1, &mut hexhall(arguments))
}

#[track_caller]
pub fn exits_with(code: i32, command: &mut Command) -> String {
    Process::start(command).exits_with(code)
}

/// A test's own working folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One whose `my.toml` holds these settings.
    pub fn with_settings(settings: &str) -> Self {
        let folder = Self::new();
        std::fs::write(folder.path("my.toml"), settings).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn invite_link(&self) -> String {
        exits_with(0, &mut self.command("invite")).trim().into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.path().read_dir().unwrap().next().is_none()
    }

    /// `hexhall` with these space-separated arguments. It runs here, keeps its state here, and takes any free port.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = hexhall(&Vec::from_iter(arguments.split_whitespace()));
        command.current_dir(&self.0).env("XDG_STATE_HOME", self.0.path()).env("HEXHALL_BIND", "127.0.0.1:0");
        if self.path("my.toml").exists() {
            command.env("HEXHALL_CONFIG", "my.toml");
        }
        command
    }
}
