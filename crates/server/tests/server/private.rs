//! The access key, and other sites' pages.

use serde_json::json;

use crate::host::Host;
use crate::socket::{Socket, hex};

const KEY: &str = "open sesame";

#[tokio::test]
async fn nothing_is_readable_without_the_key_or_a_token() {
    let host = Host::new(&[("access_key", KEY)]).await;
    let mut ann = host.hello(json!({"name": "ann", "key": KEY})).await;
    let game = ann.create(hex(5)).await;
    for (path, item) in hexhall_server::openapi()["paths"].as_object().unwrap() {
        let path = path
            .replace("/api/v1", "")
            .replace("{id}", &game)
            .replace("{player}", &ann.id())
            .replace("{opponent}", &ann.id());
        for method in item.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            if path == "/tokens" || path == "/password-reset" {
                continue;
            }
            let body = if method.starts_with('P') { b"{}".to_vec() } else { Vec::new() };
            host.call(&method, &path, "", &[], body).await.refused(401, "unauthorized", "private");
        }
    }
    for (path, statuses) in [("//metrics", [401, 200, 200]), ("/games", [401, 200, 200])] {
        for (bearer, status) in ["wrong", KEY, &ann.token()].into_iter().zip(statuses) {
            assert_eq!(host.get_as(path, bearer).await.status, status, "{path} {bearer}");
        }
    }
    for path in ["//", "//healthz", "//readyz"] {
        assert_eq!(host.get(path).await.status, 200);
    }

    let mut stranger = host.socket().await;
    for (kind, fields) in [
        ("watch", json!({"game": game})),
        ("lobby", json!({})),
        ("hello", json!({"name": "eve"})),
        ("hello", json!({"name": "eve", "key": "wrong"})),
    ] {
        stranger.refused(kind, fields, "unauthorized").await;
    }
    assert!(stranger.unread.is_empty());
    stranger.hello(json!({"token": ann.token()})).await;
}

#[tokio::test]
async fn a_member_logs_in_without_the_key() {
    let host = Host::new(&[("access_key", KEY)]).await;
    let login = |name| json!({"name": name, "password": "correct horse"});
    host.post("/players", KEY, login("ann")).await.ok();
    host.post("/tokens", "", login("eve")).await.refused(401, "unauthorized", "wrong");
    let session = host.post("/tokens", "", login("ann")).await.ok();
    host.get_as("/games", session["token"].as_str().unwrap()).await.ok();
}

#[tokio::test]
async fn guessing_is_slowed_and_those_with_a_token_never_notice() {
    let host = Host::new(&[("access_key", KEY), ("key_guesses_per_minute", "3")]).await;
    let ann = host.hello(json!({"name": "ann", "key": KEY})).await;
    let mut guesser = host.socket().await;
    guesser.refused("hello", json!({"name": "eve", "key": "one"}), "unauthorized").await;
    for guess in ["two", "three"] {
        assert_eq!(host.get_as("/games", guess).await.status, 401);
    }
    guesser.refused("hello", json!({"name": "eve", "key": KEY}), "rate_limited").await;
    host.get_as("/games", KEY).await.refused(429, "rate_limited", "wrong keys");
    host.get_as("/games", &ann.token()).await.ok();
}

#[tokio::test]
async fn only_allowed_sites_may_open_a_socket_or_post() {
    let host = Host::new(&[("allowed_origins", "https://club.example")]).await;
    let own = format!("http://{}", host.address);
    for (origin, allowed) in [
        (own.as_str(), true),
        ("https://club.example", true),
        ("https://other.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        assert_eq!(
            Socket::open(host.address, &[("origin", origin)]).await.err(),
            (!allowed).then_some(403),
            "{origin}"
        );
        let answer =
            host.call("POST", "/players", "", &[("origin", origin)], br#"{"name":"ann"}"#.to_vec()).await;
        assert_eq!(answer.status, if allowed { 200 } else { 403 });
        let asking = [("origin", origin), ("access-control-request-method", "POST")];
        let preflight = host.call("OPTIONS", "/players", "", &asking, Vec::new()).await;
        assert_eq!(
            preflight.headers.contains_key("access-control-allow-origin"),
            origin == "https://club.example"
        );
    }
}
