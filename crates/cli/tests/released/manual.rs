//! The examples in a release's manual, against today's server.

use std::process::Command;

use serde_json::{Value, json};

use crate::kit::{Folder, HEXHALL, Process, Server, Socket, assert_has, exits_with, hex, soon};
use crate::{includes, kept, read};

#[path = "a8cc021/random_bot.rs"]
#[allow(dead_code, reason = "its main reads the command line")]
mod random_bot;
#[path = "a8cc021/readmes.rs"]
#[allow(dead_code, reason = "one example has a fixed port, and is only compiled")]
mod readmes;

const RELEASE: &str = "a8cc021";

/// A server with the release's own file of settings.
fn serve() -> (Folder, Server) {
    let folder = Folder::with_settings(&read(RELEASE, "hexhall.toml"));
    let server = Server::run(&mut folder.command("serve"));
    (folder, server)
}

/// A line of a session as JSON, without what the manual leaves out or what is chosen at random.
fn expected(line: &str) -> Value {
    let gaps = [(",…}", "}"), ("{…}", "{}"), ("K7Q2M9XD", "…"), (r#""c3""#, r#""…""#)];
    serde_json::from_str(&gaps.iter().fold(line.to_owned(), |line, (gap, json)| line.replace(gap, json)))
        .unwrap()
}

#[test]
fn typed_sessions_get_the_answers_shown() {
    let (_folder, server) = serve();
    for session in read(RELEASE, "sessions.txt").split("\n\n") {
        let (mut socket, mut game) = (Socket::open(&server), String::new());
        for line in session.lines() {
            if let Some(request) = line.strip_prefix("> ") {
                socket.send_text(request);
                continue;
            }
            let expected = expected(line.strip_prefix("< ").unwrap());
            if expected["type"] == "joined" {
                Socket::guest(&server, "bob").follow("join", &game);
            }
            let message = socket.hear(json!({"type": expected["type"]}));
            assert!(includes(&message, &expected), "{message}\nwas\n{expected}");
            game = message["game"].as_str().unwrap_or(&game).into();
        }
    }
}

#[test]
fn every_flag_is_still_there() {
    let folder = Folder::new();
    for line in read(RELEASE, "flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let help = exits_with(0, &mut folder.command(&format!("{command} --help")));
        let words: Vec<_> = help.split([' ', ',', '\n', '[']).collect();
        flags.split_whitespace().for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
#[ignore = "needs curl"]
fn shell_commands_succeed() {
    let (folder, server) = serve();
    let script = read(RELEASE, "commands.sh")
        .replace("https://example.org", &server.url())
        .replace("localhost:8080", &server.address)
        .replace("127.0.0.1:8080", &server.address);
    let token = server.register("ann");
    let mut ann = Socket::player(&server, &token);
    let chexs = ann.create(json!({"type": "create", "rules": {"kind": "chexs", "players": 3}}));
    let game = ann.challenge(&mut Socket::player(&server, &server.register("bob")), hex(json!({})));
    ann.play(&game, 0, "a1").unwrap();
    let prelude = format!(r#"hexhall() {{ '{HEXHALL}' "$@"; }}; curl() {{ command curl -sSf "$@"; }}"#);
    let mut shell = Command::new("sh");
    shell.args(["-exc", &format!("{prelude}\n{script}")]).current_dir(folder.path("")).env_clear();
    shell.envs([("TOKEN", token), ("HEX", game), ("CHEXS", chexs), ("PATH", std::env::var("PATH").unwrap())]);
    shell.env("HEXHALL_SERVER", server.url()).env("HEXHALL_BIND", &server.address);
    assert_has(&exits_with(0, shell.env("XDG_STATE_HOME", folder.path(""))), "deleted game");
}

/// Opens a game for a bot to join, and gives its code.
fn open_seat(server: &Server) -> (Socket, String) {
    let mut ann = Socket::guest(server, "ann");
    ann.ask(json!({"type": "create", "rules": {"kind": "hex", "size": 2, "swap": "none"}}));
    let code = ann.hear(json!({"type": "state"}))["state"]["code"].as_str().unwrap().into();
    (ann, code)
}

/// Answers the bot's first move by resigning.
fn oppose(ann: &mut Socket) {
    ann.hear(json!({"type": "started"}));
    ann.ask(json!({"type": "move", "move": "a1"}));
    ann.hear(json!({"type": "moved", "seat": 1}));
    ann.ask(json!({"type": "resign"}));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_rust_bot_plays() {
    let (_folder, server) = serve();
    let (mut ann, code) = open_seat(&server);
    let rival = std::thread::spawn(move || oppose(&mut ann));
    soon(random_bot::play(&server.url(), Some(&code))).await.unwrap();
    rival.join().unwrap();
}

#[test]
#[ignore = "needs HEXHALL_TEST_PYTHON, a Python with the websockets package"]
fn the_python_bot_plays() {
    let (_folder, server) = serve();
    let (mut ann, code) = open_seat(&server);
    let mut python = Command::new(std::env::var_os("HEXHALL_TEST_PYTHON").expect("set HEXHALL_TEST_PYTHON"));
    let mut bot =
        Process::start(python.arg(kept(RELEASE, "bot.py")).args([format!("ws://{}", server.address), code]));
    oppose(&mut ann);
    assert_has(&bot.exits_with(0), "'winner': 1");
}
