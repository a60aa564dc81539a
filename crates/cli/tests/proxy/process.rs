//! `hexhall` as a child process, in a folder of its own.

use std::net::SocketAddr;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::soon;

pub struct Home(TempDir);

impl Home {
    /// A folder whose file of settings holds this.
    pub fn new(settings: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        std::fs::write(home.0.path().join("my.toml"), settings).unwrap();
        home
    }

    pub fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexhall"));
        command.env_clear().env("HEXHALL_BIND", "127.0.0.1:0").current_dir(&self.0).kill_on_drop(true);
        command.args([subcommand, "--config", "my.toml"]);
        command
    }

    pub async fn serve(&self) -> Server {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut command = self.command("serve");
        let mut child = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let line = soon(BufReader::new(child.stdout.take().unwrap()).lines().next_line()).await.unwrap();
        let line = line.unwrap_or_else(|| panic!("no start: {}", std::fs::read_to_string(&log).unwrap()));
        Server { child, log, address: line.strip_prefix("listening on http://").unwrap().parse().unwrap() }
    }
}

/// Runs a command that must fail, and gives its complaint.
pub async fn complaint(command: &mut Command) -> String {
    let output = soon(command.output()).await.unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub struct Server {
    child: Child,
    log: tempfile::NamedTempFile,
    pub address: SocketAddr,
}

impl Server {
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub fn invite_link(&self) -> String {
        let log = self.log();
        log.split_whitespace().find(|word| word.contains("#key=")).expect(&log).into()
    }

    /// Stops it as Docker and systemd do, and gives its whole log.
    pub async fn stop(mut self) -> String {
        let pid = Pid::from_raw(self.child.id().unwrap().cast_signed()).unwrap();
        kill_process(pid, Signal::TERM).unwrap();
        assert!(soon(self.child.wait()).await.unwrap().success(), "{}", self.log());
        self.log()
    }
}
