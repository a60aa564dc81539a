//! Child processes, which end with the test and show their output if it fails.

use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, kill_process, prlimit, waitpid,
};
use tempfile::NamedTempFile;

use super::wait_until;

pub struct Process {
    child: Child,
    name: String,
    output: NamedTempFile,
    /// What ends it, and any children, at once.
    last_signal: Signal,
}

impl Process {
    pub fn start(command: &mut Command, last_signal: Signal) -> Self {
        let (output, name) = (NamedTempFile::new().unwrap(), format!("{command:?}"));
        let file = output.reopen().unwrap();
        command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file);
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot run {name}: {error}"));
        Self { child, name, output, last_signal }
    }

    /// Standard output and standard error so far.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.output).unwrap()).into()
    }

    /// Waits for a whole line that holds `part`, and gives the rest of it.
    #[track_caller]
    pub fn prints(&mut self, part: &str) -> String {
        let mut rest = None;
        wait_until(&format!("it prints {part:?}"), || {
            let has_ended = self.status().is_some();
            rest = self.output().split_once(part).and_then(|(_, rest)| Some(rest.split_once('\n')?.0.into()));
            assert!(rest.is_some() || !has_ended, "it ended without printing {part:?}");
            rest.is_some()
        });
        rest.unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Returns once every thread has stopped.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&self.child)), WaitOptions::UNTRACED).unwrap();
    }

    /// Sets a soft limit, or with `None` lifts it as far as it goes.
    pub fn limit(&self, resource: Resource, most: Option<u64>) {
        let maximum = getrlimit(resource).maximum;
        prlimit(Some(Pid::from_child(&self.child)), resource, Rlimit { current: most.or(maximum), maximum })
            .unwrap();
    }

    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        wait_until("it ends", || self.status().is_some());
        self.status().unwrap()
    }

    pub fn kill(&mut self) {
        if self.status().is_none() {
            self.signal(self.last_signal);
            self.child.wait().unwrap();
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let output = self.output();
            let lines: Vec<_> = output.lines().collect();
            eprintln!("--- {}\n{}", self.name, lines[lines.len().saturating_sub(20)..].join("\n"));
        }
    }
}

/// `hexhall`, deaf to the settings of whoever runs the tests.
pub fn hexhall(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexhall"));
    command.env_clear().args(arguments);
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
    let mut process = Process::start(command, Signal::KILL);
    assert_eq!(process.ends().code(), Some(code));
    process.output()
}
