//! Clocks, chat, presence, rematches and bots, on real time. The rooms' own tests have the fine points.

use std::time::Duration;

use hexhall_protocol::Timestamp;
use serde_json::{Value, json};

use crate::host::{Host, eventually};
use crate::socket::{Socket, hex, play_out, with};

fn millis(time: &Value) -> i64 {
    time.as_str().unwrap().parse::<Timestamp>().unwrap().millis()
}

#[tokio::test]
async fn a_flag_falls_with_nobody_connected_and_the_outage_is_given_back() {
    let mut host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(5), json!({"clock": {"per_move": 4}}))).await;
    play_out(&mut ann, &mut bob, "a1 b1").await;
    drop((ann, bob));
    host.stop().await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    host.start().await;

    eventually("the flag falls", async || !host.list("status=finished", "").await.is_empty()).await;
    let (state, moves) = (
        host.get(&format!("/games/{game}")).await.ok(),
        host.get(&format!("/games/{game}/moves")).await.ok(),
    );
    assert_eq!(
        (&state["result"]["reason"], &state["result"]["winner"], &state["clocks_ms"]),
        (&json!("timeout"), &json!(1), &json!([0, 4000]))
    );
    assert!(millis(&state["ended_at"]) - millis(&moves["moves"][1]["at"]) >= 6_000);
}

#[tokio::test]
async fn a_game_that_nobody_joins_expires() {
    let host = Host::new(&[("waiting_expiry_seconds", "1")]).await;
    let mut ann = host.guest("ann").await;
    ann.create(hex(5)).await;
    assert_eq!(ann.next("ended").await["status"], "aborted");
}

#[tokio::test]
async fn measured_lag_is_credited() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    ann.send(with(hex(5), json!({"type": "create", "clock": {"initial": 600}})).to_string()).await;
    // A socket answers a ping only once it is read, so this makes a link of over 400 ms.
    ann.stream.get_ref().peek(&mut [0]).await.unwrap();
    tokio::time::sleep(Duration::from_millis(400)).await;
    let game = ann.next("state").await["game"].as_str().unwrap().to_owned();
    host.guest("bob").await.follow("join", json!({"game": game})).await;
    tokio::time::sleep(Duration::from_millis(400)).await;
    ann.play("a1").await;
    let (state, moves) = (
        host.get(&format!("/games/{game}")).await.ok(),
        host.get(&format!("/games/{game}/moves")).await.ok(),
    );
    let taken = millis(&moves["moves"][0]["at"]) - millis(&state["started_at"]);
    assert_eq!(moves["moves"][0]["clock_ms"], 600_000 - taken + 300);
}

async fn presence(socket: &mut Socket, connected: Value, watchers: u32) {
    let wanted = (connected, json!(watchers));
    loop {
        let mut message = socket.next("presence").await;
        if (message["connected"].take(), message["watchers"].take()) == wanted {
            return;
        }
    }
}

#[tokio::test]
async fn presence_follows_sockets_and_a_vanished_player_can_be_claimed_against() {
    let host = Host::new(&[("claim_after_seconds", "1")]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(5), json!({"clock": {"initial": 600}}))).await;
    play_out(&mut ann, &mut bob, "a1 b1").await;
    let mut watchers = Vec::new();
    for _ in 0..30 {
        watchers.push(host.socket().await);
        watchers.last_mut().unwrap().follow("watch", json!({"game": game})).await;
    }
    presence(&mut bob, json!([0, 1]), 30).await;
    assert_eq!(bob.refused("claim", json!({}), "bad_request").await, "the player on turn is here");
    drop(ann);
    presence(&mut watchers[0], json!([1]), 30).await;
    eventually("the claim is granted", async || bob.ask("claim", json!({})).await["type"] == "ok").await;
    for watcher in &mut watchers {
        assert_eq!(watcher.next("ended").await["result"]["winner"], 1);
    }
}

#[tokio::test]
async fn chat_is_stored_and_players_hear_the_watchers_only_after_the_end() {
    let mut host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(5)).await;
    let mut cleo = host.guest("cleo").await;
    ann.ok("chat", json!({"text": "<b>good luck</b>'; --"})).await;
    cleo.ok("chat", json!({"game": game, "text": "try c3"})).await;
    let brief = |lines: Vec<Value>| {
        lines
            .iter()
            .map(|line| json!([line["player"]["name"], line["channel"], line["text"]]))
            .collect::<Vec<_>>()
    };
    let both = [json!(["ann", "players", "<b>good luck</b>'; --"]), json!(["cleo", "watchers", "try c3"])];
    assert_eq!(brief(bob.so_far("chat").await), both[..1]);
    let token = bob.token();
    drop((ann, bob, cleo));
    host.restart().await;

    let (mut bob, mut watcher) = (host.hello(json!({"token": token})).await, host.socket().await);
    watcher.follow("watch", json!({"game": game})).await;
    assert_eq!(brief(watcher.so_far("chat").await), both);
    bob.follow("join", json!({"game": game})).await;
    assert_eq!(brief(bob.so_far("chat").await), both[..1]);
    bob.ok("resign", json!({})).await;
    assert_eq!(brief(bob.so_far("chat").await), both[1..]);
}

#[tokio::test]
async fn watchers_hear_a_takeback_and_where_the_rematch_is() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(5)).await;
    let mut watcher = host.socket().await;
    watcher.follow("watch", json!({"game": game})).await;
    play_out(&mut ann, &mut bob, "a1 b1").await;
    for what in ["takeback", "abort", "rematch"] {
        bob.ok("offer", json!({"what": what})).await;
        ann.ok("offer", json!({"what": what})).await;
    }
    assert_eq!(watcher.next("took_back").await["state"]["moves"], json!(["a1"]));
    let next = watcher.next("rematch").await["next"].take();
    let state = bob.follow("join", json!({"game": next})).await;
    assert_eq!((&state["status"], &state["seats"][0]["name"]), (&json!("playing"), &json!("bob")));
    bob.play("c3").await;
    assert_eq!(host.get(&format!("/games/{game}")).await.ok()["next"], next);
}

#[tokio::test]
async fn a_bot_plays_a_game_out_and_opens_the_rematch() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    ann.create(json!({"rules": {"kind": "hex", "size": 4, "swap": "none"}, "clock": {"initial": 600}})).await;
    ann.ok("add_bot", json!({"level": 2})).await;
    assert_eq!(ann.next("joined").await["player"]["bot"], 2);
    let mut free: Vec<String> =
        (1..=4).flat_map(|row| ["a", "b", "c", "d"].map(|column| format!("{column}{row}"))).collect();
    let mut turn = json!(0);
    while !turn.is_null() {
        if turn == 0 {
            ann.play(&free[0]).await;
        }
        let mut moved = ann.next("moved").await;
        free.retain(|cell| moved["move"] != *cell);
        turn = moved["turn"].take();
    }
    assert_eq!(ann.next("ended").await["result"]["reason"], "connection");
    ann.ok("offer", json!({"what": "rematch"})).await;
    let next = ann.next("rematch").await["next"].as_str().unwrap().to_owned();
    eventually("the bot opens", async || host.get(&format!("/games/{next}")).await.ok()["plies"] == 1).await;
}

#[tokio::test]
async fn level_6_plays_hex_and_swaps_a_winning_first_stone() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    ann.create(hex(4)).await;
    ann.ok("add_bot", json!({"level": 6})).await;
    assert_eq!(ann.next("joined").await["player"]["name"], "Bot 6");
    ann.play("b3").await;
    assert_eq!(ann.next("moved").await["move"], "b3");
    assert_eq!(ann.next("moved").await["move"], "swap");
}

#[tokio::test]
async fn a_bot_resumes_after_a_restart_with_nobody_connected() {
    let mut host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    // The clock holds this deep a bot to a second or so.
    let game = ann.create(with(hex(19), json!({"seat": 1, "clock": {"initial": 50}}))).await;
    ann.ok("add_bot", json!({"level": 5})).await;
    drop(ann);
    host.restart().await;
    eventually("the bot moves", async || host.get(&format!("/games/{game}")).await.ok()["plies"] == 1).await;
}
