//! A server, and the programs that use it.

use std::process::Stdio;
use std::time::Duration;

use hexhall_client::{Client, Identity};
use hexhall_protocol::{State, Uuid};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

pub const HEXHALL: &str = env!("CARGO_BIN_EXE_hexhall");

/// Fails a test that would otherwise hang.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("waited a minute in vain")
}

/// Takes the client's messages until the game's state is as wanted.
pub async fn until(client: &mut Client, game: Uuid, wanted: impl Fn(&State) -> bool) -> State {
    while !client.state(game).is_some_and(&wanted) {
        soon(client.next()).await.unwrap();
    }
    client.state(game).unwrap().clone()
}

pub async fn until_over(client: &mut Client, game: Uuid) -> State {
    until(client, game, |state| state.summary.status.is_over()).await
}

/// Plays a move once the record has `ply` entries.
pub async fn play_at(client: &mut Client, game: Uuid, ply: usize, mv: &str) {
    until(client, game, |state| state.moves.len() == ply && state.summary.turn.is_some()).await;
    soon(client.play(game, mv)).await.unwrap();
}

pub struct Hall {
    server: Program,
    pub url: String,
    pub folder: TempDir,
}

impl Hall {
    pub async fn open() -> Self {
        Self::open_with(&["--unlimited"]).await
    }

    pub async fn open_with(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (server, url) = serve(&folder, flags).await;
        Self { server, url, folder }
    }

    /// Kills the server and starts one on another port, with the same database unless it is to `forget`.
    pub async fn restart(&mut self, forget: bool) {
        self.server.child.kill().await.unwrap();
        for file in ["x.db", "x.db-wal", "x.db-shm"].into_iter().filter(|_| forget) {
            let _ = std::fs::remove_file(self.folder.path().join(file));
        }
        (self.server, self.url) = serve(&self.folder, &["--unlimited"]).await;
    }

    pub async fn client(&self, name: &str) -> Client {
        Client::connect(&self.url, Identity::guest(name)).await.unwrap()
    }

    /// `hexhall` with these space-separated arguments, aimed at this server.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = hexhall(&self.folder);
        command.env("HEXHALL_SERVER", &self.url).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Program {
        Program::start(&mut self.command(arguments))
    }
}

fn hexhall(folder: &TempDir) -> Command {
    let mut command = Command::new(HEXHALL);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("HEXHALL_") || name.to_string_lossy().contains("COLOR") {
            command.env_remove(name);
        }
    }
    command.current_dir(folder).env("XDG_STATE_HOME", folder.path()).env("RUST_BACKTRACE", "0");
    command
}

async fn serve(folder: &TempDir, flags: &[&str]) -> (Program, String) {
    let mut command = hexhall(folder);
    command.args(["serve", "--bind", "127.0.0.1:0", "--database", "sqlite://x.db"]).args(flags);
    let mut server = Program::start(&mut command);
    let url = server.word_after("listening on ").await;
    (server, url)
}

/// A running program, which is killed when dropped.
pub struct Program {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    errors: tempfile::NamedTempFile,
    /// Its standard output so far.
    pub seen: String,
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        let errors = tempfile::NamedTempFile::new().unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.reopen().unwrap());
        let mut child = command.kill_on_drop(true).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, lines, errors, seen: String::new() }
    }

    pub async fn enter(&mut self, lines: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).await.unwrap();
        self
    }

    /// Reads on to the next line that holds `part`.
    pub async fn expect(&mut self, part: &str) -> String {
        loop {
            match self.line().await {
                Some(line) if line.contains(part) => return line,
                Some(_) => {}
                None => panic!("no {part:?} in:\n{}", self.transcript()),
            }
        }
    }

    pub async fn word_after(&mut self, start: &str) -> String {
        let line = self.expect(start).await;
        line.split_once(start).unwrap().1.split(' ').next().unwrap().trim_end_matches(':').into()
    }

    pub async fn ends_by_itself(&mut self) {
        while self.line().await.is_some() {}
    }

    /// Ends its input, checks its exit code, and returns all that it printed.
    pub async fn exits_with(mut self, code: i32) -> String {
        drop(self.child.stdin.take());
        self.ends_by_itself().await;
        let status = soon(self.child.wait()).await.unwrap();
        assert_eq!(status.code(), Some(code), "{}", self.transcript());
        self.transcript()
    }

    async fn line(&mut self) -> Option<String> {
        let line = tokio::time::timeout(Duration::from_secs(60), self.lines.next_line()).await;
        let line = line.unwrap_or_else(|_| panic!("silence after:\n{}", self.transcript())).unwrap()?;
        self.seen += &format!("{line}\n");
        Some(line)
    }

    fn transcript(&self) -> String {
        self.seen.clone() + &std::fs::read_to_string(&self.errors).unwrap()
    }
}

#[track_caller]
pub fn assert_has(output: &str, part: &str) {
    assert!(output.contains(part), "no {part:?} in:\n{output}");
}
