//! Starting, logging and checking a server.

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::caller::Caller;
use crate::process::{Home, complaint};
use crate::soon;

#[tokio::test]
async fn a_wrong_setting_stops_the_start_and_is_named() {
    for (settings, variable, said) in [
        ("privat = true", None, "`privat` (from my.toml) is not a setting; did you mean `private`?"),
        ("\u{feff}# Mine\r\nheartbeat_seconds = -1\r\n", None, "`heartbeat_seconds` (from my.toml)"),
        ("", Some(("HEXHALL_ACCES_KEY", "sesame")), "did you mean `access_key`?"),
        ("", Some(("HEXHALL_PRIVATE", "ture")), "`private` (from HEXHALL_PRIVATE): expected true or false"),
    ] {
        let home = Home::new(settings);
        let complaint = complaint(home.command("serve").envs(variable)).await;
        assert!(complaint.contains(said), "{complaint}");
        assert!(!home.has("hexhall.db"));
    }
}

#[tokio::test]
async fn a_missing_certificate_stops_the_start() {
    let postgres = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = postgres.local_addr().unwrap();
    let home = Home::new(&format!(
        "database = 'postgres://ann@{address}/games?sslmode=verify-full&sslrootcert=no.pem'"
    ));
    // The file is read once Postgres has agreed to TLS, which takes one byte.
    let agreeing = async {
        let (mut stream, _) = postgres.accept().await.unwrap();
        stream.read_exact(&mut [0; 8]).await.unwrap();
        stream.write_all(b"S").await.unwrap();
        stream
    };
    let mut serve = home.command("serve");
    let (complaint, _stream) = tokio::join!(complaint(&mut serve), soon(agreeing));
    assert!(complaint.contains("`sslrootcert`"), "{complaint}");
}

#[tokio::test]
async fn json_logs_are_one_object_a_line() {
    let home = Home::new("log_format = \"json\"\nprivate = true");
    let server = home.serve().await;
    let address = server.address.to_string();
    let lines: Vec<Value> =
        server.stop().await.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(
        lines.iter().all(|line| ["timestamp", "level", "message"].iter().all(|key| line[key].is_string()))
    );
    let serving = lines.iter().find(|line| line["message"] == "serving").unwrap();
    assert_eq!((&serving["address"], &serving["private"]), (&json!(address), &json!(true)));
    assert_eq!(lines.last().unwrap()["message"], "stopped");
}

#[tokio::test]
async fn a_generated_key_lets_friends_in_and_outlives_a_restart() {
    let home = Home::new("private = true");
    let server = home.serve().await;
    let (link, caller) = (server.invite_link(), Caller::of(server.address));
    let key = link.strip_prefix(&format!("http://{}/#key=", server.address)).expect(&link);
    assert!(caller.get("/").await.head.contains("text/html"));
    let refusal = caller.socket().await.unwrap().ask(json!({"type": "hello", "name": "eve"}), "error").await;
    assert_eq!(refusal["code"], "unauthorized");
    let (game, _) = caller.play(Some(key)).await;
    server.stop().await;

    let server = home.serve().await;
    assert!(server.invite_link().ends_with(&format!("#key={key}")));
    let (caller, path) = (Caller::of(server.address), format!("/api/v1/games/{game}"));
    assert_eq!(caller.get(&path).await.status, 401);
    assert_eq!(caller.bearing(key).get(&path).await.json()["status"], "finished");

    let elsewhere = Home::new("private = true");
    assert!(!elsewhere.serve().await.invite_link().contains(key));
}

#[tokio::test]
async fn debug_logs_hold_no_token_password_or_chosen_key() {
    let (key, password) = ("open-sesame", "correct horse");
    let home = Home::new(&format!("log_level = \"debug\"\nprivate = true\naccess_key = \"{key}\""));
    let server = home.serve().await;
    let caller = Caller::of(server.address);
    let (_, mut secrets) = caller.play(Some(key)).await;
    caller.socket().await.unwrap().ask(json!({"type": "hello", "token": secrets[1]}), "welcome").await;
    let (ann, login) =
        (caller.bearing(&secrets[0]), json!({"name": "ann", "password": password}).to_string());
    for path in ["/api/v1/players", "/api/v1/tokens"] {
        secrets.push(ann.ask("POST", path, &login).await.json()["token"].as_str().unwrap().into());
    }
    assert_eq!(ann.ask("DELETE", "/api/v1/tokens/current", "").await.status, 204);
    assert_eq!(ann.get("/api/v1/games").await.status, 401);

    let log = server.stop().await;
    assert!(log.contains("serving") && log.contains("stopped"), "{log}");
    for secret in secrets.iter().map(String::as_str).chain([key, password]) {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[tokio::test]
async fn health_tells_whether_a_server_answers_and_needs_no_key() {
    let home = Home::new("private = true");
    let server = home.serve().await;
    let mut health = home.command("health");
    // As in a container, whose server listens on every address and may have been given a proxy.
    health
        .env("HEXHALL_BIND", format!("0.0.0.0:{}", server.address.port()))
        .env("ALL_PROXY", "http://127.0.0.1:1");
    let output = soon(health.output()).await.unwrap();
    assert!(output.status.success() && output.stdout == b"ready\n", "{output:?}");

    // Nobody can listen on port 0, whereas a stopped server's port may pass to another test's.
    let complaint = complaint(health.args(["--bind", "127.0.0.1:0"])).await;
    assert!(complaint.contains("127.0.0.1:0 is not ready"), "{complaint}");
}
