//! What one client must not be able to do to the rest, and what HTTP's standards ask for.

use hexhall_app::Moderator;
use serde_json::json;
use tokio::io::AsyncWriteExt;

use crate::host::{Host, eventually};
use crate::socket::{hex, with};

const KEY: &str = "open sesame";

#[tokio::test]
async fn a_server_on_loopback_answers_only_to_its_own_names() {
    let host = Host::new(&[("public_url", "https://hex.example")]).await;
    for (name, status) in [
        ("localhost:8080", 200),
        ("[::1]:80", 200),
        ("HEX.example", 200),
        ("rebound.example", 403),
        ("localhost.example", 403),
    ] {
        assert_eq!(
            host.call("GET", "/games", "", &[("host", name)], Vec::new()).await.status,
            status,
            "{name}"
        );
    }
}

#[tokio::test]
async fn a_repeated_key_is_refused_over_rest() {
    let body = br#"{"name":"ann","password":"correct horse","password":null}"#.to_vec();
    Host::new(&[]).await.call("POST", "/players", "", &[], body).await.refused(
        400,
        "bad_request",
        "`password` is given twice",
    );
}

#[tokio::test]
async fn one_guests_open_games_leave_room_in_the_lobby() {
    let host = Host::new(&[]).await;
    let (mut ann, mut flooder) = (host.guest("ann").await, host.guest("flooder").await);
    let game = ann.create(hex(5)).await;
    for _ in 0..200 {
        flooder.create(hex(5)).await;
    }
    ann.ok("lobby", json!({})).await;
    let games = ann.next("lobby").await["games"].take();
    assert_eq!((games.as_array().unwrap().len(), &games[20]["id"]), (21, &json!(game)));
}

#[tokio::test]
async fn a_stale_token_is_no_wrong_key_and_unlimited_lifts_no_guard() {
    let settings = [
        ("access_key", KEY),
        ("key_guesses_per_minute", "2"),
        ("logins_per_minute", "1"),
        ("unlimited", "true"),
    ];
    let host = Host::new(&settings).await;
    for _ in 0..5 {
        assert_eq!(host.get_as("/games", &"a".repeat(64)).await.status, 401);
    }
    for (bearer, status) in [(KEY, 200), ("one", 401), ("two", 401), (KEY, 429)] {
        assert_eq!(host.get_as("/games", bearer).await.status, status, "{bearer}");
    }
    let login = json!({"name": "ann", "password": "a wrong guess"});
    assert_eq!(host.post("/tokens", "", login.clone()).await.status, 401);
    let refusal = host.post("/tokens", "", login).await;
    let wait: u32 = refusal.headers["retry-after"].to_str().unwrap().parse().unwrap();
    assert!(refusal.status == 429 && (6..=60).contains(&wait), "{wait}");
}

#[tokio::test]
async fn a_replaced_key_stays_replaced_and_a_token_makes_no_new_player() {
    let mut host = Host::new(&[("access_key", KEY)]).await;
    let ann = host.hello(json!({"name": "ann", "key": KEY})).await;
    let key = Moderator::host(&host.app().store).replace_key().await.unwrap().key.unwrap();
    eventually("the old key fails", async || host.get_as("/games", KEY).await.status == 401).await;
    host.restart().await;
    assert_eq!(
        [host.get_as("/games", KEY).await.status, host.get_as("/games", &key).await.status],
        [401, 200]
    );
    host.post("/players", &ann.token(), json!({"name": "eve"})).await.refused(403, "forbidden", "access key");
    host.stop().await;

    let mut host = Host::on(host.database, &[]).await;
    assert_eq!([host.get("/games").await.status, host.get_as("/games", &key).await.status], [401, 200]);
    host.stop().await;
    Host::on(host.database, &[("private", "false")]).await.get("/games").await.ok();
}

#[tokio::test]
async fn a_capital_look_alike_is_no_new_name() {
    let host = Host::new(&[]).await;
    host.member("Tom").await;
    for name in ["\u{422}om", "\u{412}ot 5"] {
        host.post("/players", "", json!({"name": name})).await.refused(409, "name_taken", "looks just like");
    }
    host.post("/tokens", "", json!({"name": "a".repeat(100_000), "password": ""})).await.refused(
        400,
        "bad_request",
        "at most",
    );
}

#[tokio::test]
async fn a_banned_players_waiting_games_trap_nobody() {
    let host = Host::new(&[]).await;
    let (mut ann, mut eve) = (host.guest("ann").await, host.guest("eve").await);
    let (own, joined) =
        (eve.create(hex(5)).await, ann.create(json!({"rules": {"kind": "chexs", "players": 3}})).await);
    eve.follow("join", json!({"game": joined})).await;
    Moderator::host(&host.app().store).set_banned(&eve.id(), true).await.unwrap();
    assert_eq!(ann.next("left").await["seat"], 1);
    eventually("it is aborted", async || {
        host.get(&format!("/games/{own}")).await.ok()["status"] == "aborted"
    })
    .await;
}

#[tokio::test]
async fn a_program_that_thinks_without_answering_pings_is_kept() {
    let host = Host::new(&[("heartbeat_seconds", "1")]).await;
    let (mut thinker, _idler, game) = host.pair(with(hex(5), json!({"clock": {"initial": 600}}))).await;
    // Neither reads, so neither answers. Only the one who is not on turn is closed.
    eventually("one is closed", async || host.metric(r#"sockets_closed_total{reason="silent"}"#).await == 1)
        .await;
    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
    thinker.ok("move", json!({"game": game, "move": "c3"})).await;
}

#[tokio::test]
async fn refusals_carry_the_headers_and_codes_of_the_standards() {
    let host = Host::new(&[]).await;
    let wrong_method = host.call("DELETE", "//index.html", "", &[], Vec::new()).await;
    assert_eq!((wrong_method.status, wrong_method.headers["allow"].to_str().unwrap()), (405, "GET,HEAD"));
    let page = host.get("//").await;
    let unchanged = host
        .call("GET", "//", "", &[("if-none-match", page.headers["etag"].to_str().unwrap())], Vec::new())
        .await;
    assert!(
        unchanged.status == 304
            && unchanged.headers.get_all("vary").iter().any(|vary| vary == "accept-encoding")
    );
    assert_eq!(host.get("/ws").await.headers["sec-websocket-version"], "13");

    let mut socket = host.socket().await;
    socket.stream.get_mut().write_all(&[0x81, 0x82, 0, 0, 0, 0, 0xc3, 0x28]).await.unwrap();
    assert_eq!(socket.close_code().await, 1007);
}
