//! Starting, logging and checking a server.

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::caller::Caller;
use crate::kit::{Folder, Process, Server, exits_with, soon};

/// Checks that a command fails, and gives its complaint.
fn complaint(mut process: Process) -> String {
    process.exits_with(1);
    assert_eq!(process.stdout(), "");
    process.stderr()
}

#[test]
fn a_wrong_setting_stops_the_start_and_is_named() {
    for (settings, variable, said) in [
        ("privat = true", None, "`privat` (from my.toml) is not a setting; did you mean `private`?"),
        ("\u{feff}# Mine\r\nheartbeat_seconds = -1\r\n", None, "`heartbeat_seconds` (from my.toml)"),
        ("", Some(("HEXHALL_ACCES_KEY", "sesame")), "did you mean `access_key`?"),
        ("", Some(("HEXHALL_PRIVATE", "ture")), "`private` (from HEXHALL_PRIVATE): expected true or false"),
    ] {
        let folder = Folder::with_settings(settings);
        let complaint = complaint(Process::start(folder.command("serve").envs(variable)));
        assert!(complaint.contains(said), "{complaint}");
        assert!(!folder.path("hexhall.db").exists());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_missing_certificate_stops_the_start() {
    let postgres = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = postgres.local_addr().unwrap();
    let folder = Folder::with_settings(&format!(
        "database = 'postgres://ann@{address}/games?sslmode=verify-full&sslrootcert=no.pem'"
    ));
    // The file is read once Postgres has agreed to TLS, which takes one byte.
    let agreeing = async {
        let (mut stream, _) = postgres.accept().await.unwrap();
        stream.read_exact(&mut [0; 8]).await.unwrap();
        stream.write_all(b"S").await.unwrap();
        stream
    };
    let server = Process::start(&mut folder.command("serve"));
    let _stream = soon(agreeing).await;
    let complaint = complaint(server);
    assert!(complaint.contains("`sslrootcert`"), "{complaint}");
}

#[test]
fn json_logs_are_one_object_a_line() {
    let folder = Folder::with_settings("log_format = \"json\"\nprivate = true");
    let mut server = Server::run(&mut folder.command("serve"));
    let address = server.address.clone();
    let lines: Vec<Value> =
        server.terminate().lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(
        lines.iter().all(|line| ["timestamp", "level", "message"].iter().all(|key| line[key].is_string()))
    );
    let serving = lines.iter().find(|line| line["message"] == "serving").unwrap();
    assert_eq!((&serving["address"], &serving["private"]), (&json!(address), &json!(true)));
    assert_eq!(lines.last().unwrap()["message"], "stopped");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_generated_key_lets_friends_in_and_outlives_a_restart() {
    let folder = Folder::with_settings("private = true");
    let mut server = Server::run(&mut folder.command("serve"));
    let (link, caller) = (folder.invite_link(), Caller::of(server.address.parse().unwrap()));
    let key = link.strip_prefix(&format!("http://{}/#key=", server.address)).expect(&link);
    assert!(caller.get("/").await.head.contains("text/html"));
    let refusal = caller.socket().await.unwrap().ask(json!({"type": "hello", "name": "eve"}), "error").await;
    assert_eq!(refusal["code"], "unauthorized");
    let (game, _) = caller.play(Some(key)).await;
    assert!(!server.terminate().contains(key));

    let server = Server::run(&mut folder.command("serve"));
    assert!(folder.invite_link().ends_with(&format!("#key={key}")));
    let (caller, path) = (Caller::of(server.address.parse().unwrap()), format!("/api/v1/games/{game}"));
    assert_eq!(caller.get(&path).await.status, 401);
    assert_eq!(caller.bearing(key).get(&path).await.json()["status"], "finished");

    let elsewhere = Folder::with_settings("private = true");
    let _server = Server::run(&mut elsewhere.command("serve"));
    assert!(!elsewhere.invite_link().contains(key));
    assert!(!exits_with(0, &mut folder.command("invite --new")).contains(key));
}

#[tokio::test(flavor = "multi_thread")]
async fn debug_logs_hold_no_token_password_or_chosen_key() {
    let (key, password) = ("open-sesame", "correct horse");
    let folder =
        Folder::with_settings(&format!("log_level = \"debug\"\nprivate = true\naccess_key = \"{key}\""));
    let mut server = Server::run(&mut folder.command("serve"));
    let caller = Caller::of(server.address.parse().unwrap());
    let (_, mut secrets) = caller.play(Some(key)).await;
    caller.socket().await.unwrap().ask(json!({"type": "hello", "token": secrets[1]}), "welcome").await;
    let (ann, login) =
        (caller.bearing(&secrets[0]), json!({"name": "ann", "password": password}).to_string());
    for path in ["/api/v1/players", "/api/v1/tokens"] {
        secrets.push(ann.ask("POST", path, &login).await.json()["token"].as_str().unwrap().into());
    }
    assert_eq!(ann.ask("DELETE", "/api/v1/tokens/current", "").await.status, 204);
    assert_eq!(ann.get("/api/v1/games").await.status, 401);

    let log = server.terminate();
    assert!(log.contains("serving") && log.contains("stopped"), "{log}");
    for secret in secrets.iter().map(String::as_str).chain([key, password]) {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[test]
fn health_tells_whether_a_server_answers_and_needs_no_key() {
    let folder = Folder::with_settings("private = true");
    let server = Server::run(&mut folder.command("serve"));
    let mut health = folder.command("health");
    // As in a container, whose server listens on every address and may have been given a proxy.
    health
        .env("HEXHALL_BIND", server.address.replace("127.0.0.1", "0.0.0.0"))
        .env("ALL_PROXY", "http://127.0.0.1:1");
    assert_eq!(exits_with(0, &mut health), "ready\n");

    // Nobody can listen on port 0, whereas a stopped server's port may pass to another test's.
    let complaint = complaint(Process::start(health.args(["--bind", "127.0.0.1:0"])));
    assert!(complaint.contains("127.0.0.1:0 is not ready"), "{complaint}");
}
