//! Players on different nodes get what they would on one server.

use serde_json::{Value, json};

use super::Cluster;
use crate::rig::*;

/// A `watch` makes the node catch up with the database, so a repeat would have come by its answer.
#[track_caller]
fn hears_once(socket: &mut Socket, game: &str, fields: Value) -> Value {
    let message = socket.hear(fields.clone());
    socket.ask(json!({"type": "watch", "game": game}));
    assert_eq!(socket.heard(fields), [Value::Null; 0]);
    message
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn nodes_that_start_together_agree_on_a_key() {
    let cluster = Cluster::with(&[("HEXHALL_PRIVATE", "true")]);
    let link = succeeds(&["invite", "--database", &cluster.database.url]);
    let (_, key) = link.trim().split_once("#key=").unwrap();
    for node in &cluster.nodes {
        assert!(Socket::hello(node, json!({"name": "ann"})).is_err());
        assert!(Socket::hello(node, json!({"name": "ann", "key": key})).is_ok());
    }
    // A second migration would have failed, and a lone server would not tell the nodes of its moves.
    assert_has(
        &fails(&["serve", "--bind", "127.0.0.1:0", "--database", &cluster.database.url]),
        "another Hexhall server",
    );
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn the_lobby_chat_presence_and_subscriptions() {
    let cluster = Cluster::start();
    let [mut ann, mut bob, mut watcher] = cluster.guests();
    watcher.ask(json!({"type": "lobby"}));
    let game = ann.create(hex(json!({})));
    assert_eq!(watcher.hear(json!({"type": "lobby_changed"}))["games"][0]["id"], *game);
    let subscribers = |count: usize| {
        let mut subjects = vec![format!("hexhall.game.{}", game.replace('-', "")); count];
        subjects.extend(["hexhall.lobby"; 3].map(String::from));
        wait_until(&format!("{count} nodes subscribe"), || cluster.nats.subscriptions() == subjects);
    };
    subscribers(1);
    bob.follow("join", &game);
    assert_eq!(watcher.hear(json!({"type": "lobby_changed"}))["games"][0]["status"], "playing");
    subscribers(2);
    watcher.follow("watch", &game);
    subscribers(3);
    for socket in [&mut ann, &mut bob, &mut watcher] {
        socket.hear(json!({"type": "presence", "connected": [0, 1], "watchers": 1}));
    }

    watcher.ask(json!({"type": "chat", "game": game, "text": "c3 wins"}));
    ann.ask(json!({"type": "chat", "text": "good luck"}));
    bob.ask(json!({"type": "chat", "text": "you too"}));
    for socket in [&mut ann, &mut bob] {
        let lines = [(); 2].map(|()| socket.hear(json!({"type": "chat"}))["text"].take());
        assert_eq!(lines, ["good luck", "you too"]);
    }
    watcher.hear(json!({"type": "chat", "text": "you too"}));

    watcher.ask(json!({"type": "unwatch", "game": game}));
    subscribers(2);
    bob.ask(json!({"type": "resign"}));
    ann.hear(json!({"type": "ended"}));
    assert_eq!(ann.hear(json!({"type": "chat"}))["text"], "c3 wins");
    assert_eq!(ann.heard(json!({"type": "chat"})), [Value::Null; 0]);
    watcher.hear(json!({"type": "lobby_changed", "removed": [game]}));

    ann.heard(json!({"type": "presence"}));
    drop(bob);
    ann.hear(json!({"type": "presence", "connected": [0], "watchers": 0}));
    drop(ann);
    subscribers(0);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn flags_fall_and_ratings_change_once() {
    const GAMES: usize = 6;
    let cluster = Cluster::start();
    let [first, second, third] = &cluster.nodes;
    let [mut ann, mut bob] =
        [(first, "ann"), (second, "bob")].map(|(node, name)| Socket::player(node, &third.register(name)));
    let mut watcher = Socket::guest(third, "watcher");
    // All three nodes race for each flag, and the games' ratings race for the same two players.
    let games = [(); GAMES].map(|()| {
        let game = ann.create(hex(json!({"rated": true, "clock": {"per_move": 4}})));
        watcher.follow("watch", &game);
        bob.follow("join", &game);
        ann.play(&game, 0, "c3").and(bob.play(&game, 1, "d4")).unwrap();
        game
    });
    for game in &games {
        for socket in [&mut ann, &mut bob, &mut watcher] {
            let result = hears_once(socket, game, json!({"type": "ended", "game": game}))["result"].take();
            assert_eq!((&result["reason"], &result["winner"]), (&json!("timeout"), &json!(1)));
        }
    }
    for node in &cluster.nodes {
        let rating = node.get("/players/bob")["ratings"][0].take();
        let history = rating["history"].as_array().unwrap();
        assert_eq!((&rating["games"], history.len()), (&json!(GAMES), GAMES));
        assert!(history.is_sorted_by(|before, after| before["rating"].as_f64() < after["rating"].as_f64()));
    }

    for socket in [&mut ann, &mut bob] {
        socket.send(json!({"type": "offer", "game": games[0], "what": "rematch"}));
    }
    let [next, same] =
        [&mut ann, &mut bob].map(|socket| socket.hear(json!({"type": "rematch"}))["next"].take());
    assert_eq!(next, same);
    assert_eq!(third.get("/games")["games"].as_array().unwrap().len(), GAMES + 1);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_bot_moves_once_even_if_its_node_dies() {
    let mut cluster = Cluster::start();
    let [mut ann, mut watcher, mut other] = cluster.guests();
    let game = ann.create(json!({"type": "create", "rules": {"kind": "hex", "size": 11}, "seat": 1}));
    watcher.follow("watch", &game);
    other.follow("watch", &game);
    ann.ask(json!({"type": "add_bot", "level": 4}));
    let opening = hears_once(&mut ann, &game, json!({"type": "moved", "ply": 0}));
    ann.play(&game, 1, if opening["move"] == "f6" { "e6" } else { "f6" }).unwrap();
    cluster.nodes[0].process.kill();

    let [reply, same] = [&mut watcher, &mut other]
        .map(|socket| hears_once(socket, &game, json!({"type": "moved", "ply": 2})));
    assert_eq!(reply, same);
    assert_eq!(cluster.nodes[1].get(&format!("/games/{game}"))["plies"], 3);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_claim_counts_a_player_on_any_node_as_present() {
    let cluster = Cluster::with(&[("HEXHALL_CLAIM_AFTER_SECONDS", "2")]);
    let [mut ann, mut bob, _] = cluster.guests();
    let game = ann.challenge(&mut bob, hex(json!({"clock": {"initial": 600}})));
    ann.play(&game, 0, "c3").and(bob.play(&game, 1, "d4")).unwrap();
    pause(2500);
    assert_eq!(bob.try_ask(json!({"type": "claim"})), Err("bad_request".into()));
    drop(ann);
    wait_until("the claim is good", || bob.try_ask(json!({"type": "claim"})).is_ok());
    assert_eq!(bob.hear(json!({"type": "ended"}))["result"]["winner"], 1);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn logouts_and_bans_reach_every_node() {
    let cluster = Cluster::start();
    let everywhere = |token: &str| cluster.nodes.each_ref().map(|node| (Socket::player(node, token), node));
    let [ann, bob] = ["ann", "bob"].map(|name| cluster.nodes[0].register(name));
    let (anns, mut bobs) = (everywhere(&ann), everywhere(&bob));

    assert_eq!(cluster.nodes[1].call("DELETE", "/tokens/current", Some(&ann), &Value::Null).0, 204);
    anns.into_iter().for_each(|(mut socket, node)| socket.is_thrown_out(node));
    bobs.iter_mut().for_each(|(socket, _)| socket.ask(json!({"type": "ping"})));
    succeeds(&["admin", "ban", "bob", "--database", &cluster.database.url]);
    bobs.into_iter().for_each(|(mut socket, node)| socket.is_thrown_out(node));
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_clock_runs_for_a_player_whom_the_starting_node_had_not_heard_of() {
    let cluster = Cluster::start();
    let [mut ann, mut bob, _] = cluster.guests();
    // A join at once mostly comes before the creator's presence is written.
    let games = [(); 5].map(|()| ann.challenge(&mut bob, hex(json!({"clock": {"initial": 2}}))));
    for game in games {
        assert!(cluster.nodes[2].lifetime_ms(&game) >= 2000);
    }
}
