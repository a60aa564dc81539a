//! Whole games through the client crate, and the faults that other servers have had.

use hexhall_client::{Client, Identity};
use hexhall_protocol::{Message, Request, Rules, State, Uuid};
use serde_json::json;

use crate::host::{Host, TIMEOUT, eventually};
use crate::socket::{hex, play_out, with};

/// Plays random moves, and resigns on a turn after `longest` entries. Gives the last state that it knew.
async fn play_to_the_end(mut client: Client, game: Uuid, seed: u64, longest: u32) -> State {
    let mut rng = fastrand::Rng::with_seed(seed);
    loop {
        let state = client.state(game).unwrap();
        if state.summary.status.is_over() {
            return state.clone();
        }
        if client.is_my_turn(game) && state.summary.plies >= longest {
            client.request(Request::new_resign(None)).await.unwrap();
            while !matches!(client.next().await.unwrap(), Message::Moved { .. } | Message::Ended { .. }) {}
            continue;
        }
        if client.is_my_turn(game) {
            let text = rng.choice(client.legal_moves(game)).unwrap();
            client.play_confirmed(game, &text).await.unwrap();
        }
        tokio::time::timeout(TIMEOUT, client.next()).await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn whole_games_outlive_a_restart_and_read_back() {
    let mut host = Host::new(&[]).await;
    let url = format!("http://{}", host.address);
    let mut tables = Vec::new();
    for (rules, seats) in
        [(Rules::hex(19), 2)].into_iter().chain((2..=6).map(|seats| (Rules::chexs(seats), seats)))
    {
        let longest = if rules.size().is_some() { u32::MAX } else { 200 };
        let mut clients = vec![Client::connect(&url, Identity::guest("first")).await.unwrap()];
        let summary = clients[0].create(rules).await.unwrap().summary;
        for seat in 1..seats {
            clients.push(Client::connect(&url, Identity::guest(format!("seat {seat}"))).await.unwrap());
            clients.last_mut().unwrap().join(&summary.code).await.unwrap();
        }
        tables.push((summary.id, clients, longest));
    }
    let start = |(game, clients, longest): (Uuid, Vec<Client>, u32)| {
        (
            game,
            clients
                .into_iter()
                .zip(0..)
                .map(|(client, seed)| tokio::spawn(play_to_the_end(client, game, seed, longest)))
                .collect::<Vec<_>>(),
        )
    };
    let tables: Vec<_> = tables.into_iter().map(start).collect();
    eventually("the games are under way", async || host.metric("moves_total").await >= 30).await;
    host.restart().await;

    for (game, players) in tables {
        let views = futures_util::future::try_join_all(players).await.unwrap();
        let stored: State = serde_json::from_value(host.get(&format!("/games/{game}")).await.ok()).unwrap();
        assert!(stored.summary.result.is_some());
        for seen in views {
            assert_eq!(
                (&seen.moves, &seen.position, &seen.summary.result, seen.seq),
                (&stored.moves, &stored.position, &stored.summary.result, stored.seq)
            );
        }
        let moves = host.get(&format!("/games/{game}/moves")).await.ok();
        assert!(
            moves["moves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|entry| entry["move"].as_str().unwrap())
                .eq(&stored.moves)
        );
    }
    assert!(host.metric("moves_total").await > 100, "the restart came partway");
    assert_eq!(host.list("status=finished", "").await.len(), 6);
}

#[tokio::test]
async fn a_move_made_while_someone_joins_reaches_them() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(13)).await;
    // Two columns each, with a gap so that nobody connects.
    let moves: Vec<String> =
        (1..=12).flat_map(|row| ["a", "c", "e", "g"].map(|column| format!("{column}{row}"))).collect();
    let watch = async |_| {
        let mut watcher = host.socket().await;
        let state = watcher.follow("watch", json!({"game": game})).await;
        let mut seen: Vec<String> = serde_json::from_value(state["moves"].clone()).unwrap();
        while seen.len() < moves.len() {
            seen.push(watcher.next("moved").await["move"].as_str().unwrap().into());
        }
        seen
    };
    let script = moves.join(" ");
    let (views, ()) = tokio::join!(
        futures_util::future::join_all((0..40).map(watch)),
        play_out(&mut ann, &mut bob, &script)
    );
    assert!(views.iter().all(|seen| *seen == moves));
}

#[tokio::test]
async fn a_player_rejoins_while_the_old_socket_lives() {
    let host = Host::new(&[]).await;
    let (mut old, mut bob, game) = host.pair(hex(5)).await;
    let mut new = host.hello(json!({"token": old.token()})).await;
    assert_eq!((&new.welcome["games"], new.token()), (&json!([game]), old.token()));
    assert_eq!(new.follow("join", json!({"game": game})).await["seq"], 3);
    play_out(&mut new, &mut bob, "a1 b1").await;
    old.play("c1").await;
    assert_eq!((old.so_far("moved").await.len(), new.so_far("moved").await.len()), (3, 3));
}

#[tokio::test]
async fn a_resent_move_and_a_retried_create_happen_once_even_over_a_restart() {
    let mut host = Host::new(&[]).await;
    let create = with(hex(5), json!({"nonce": "n\u{0}1"}));
    let (mut ann, mut bob, game) = host.pair(create.clone()).await;
    ann.ok("move", json!({"move": "a1", "ply": 0})).await;
    bob.play("b1").await;
    let token = ann.token();
    assert_ne!(bob.create(create.clone()).await, game, "each player has nonces of their own");
    drop((ann, bob));
    host.restart().await;

    let (mut one, mut other) =
        (host.hello(json!({"token": token})).await, host.hello(json!({"token": token})).await);
    assert_eq!(one.create(create).await, game);
    one.ok("move", json!({"move": "a1", "ply": 0})).await;
    one.refused("move", json!({"move": "c1", "ply": 0}), "stale").await;
    assert_eq!(host.get(&format!("/games/{game}")).await.ok()["moves"], json!(["a1", "b1"]));
    let raced = with(hex(5), json!({"nonce": "raced"}));
    let (first, second) = tokio::join!(one.create(raced.clone()), other.create(raced));
    assert_eq!((first, host.list("", "").await.len()), (second, 3));
}

#[tokio::test]
async fn neither_a_public_id_nor_a_name_takes_a_seat() {
    let host = Host::new(&[]).await;
    let (ann, _bob, game) = host.pair(hex(5)).await;
    let mut stranger = host.socket().await;
    for token in [ann.id(), String::new()] {
        stranger.refused("hello", json!({"token": token}), "unauthorized").await;
    }
    for hello in [json!({"name": ""}), json!({"name": " \u{200d} "}), json!({"name": ann.id()}), json!({})] {
        stranger.refused("hello", hello, "bad_request").await;
    }
    stranger.refused("join", json!({"game": game}), "unauthorized").await;
    stranger.hello(json!({"name": "ann"})).await;
    stranger.refused("join", json!({"game": game}), "game_full").await;
    stranger.refused("move", json!({"game": game, "move": "a1"}), "not_seated").await;
    stranger.refused("hello", json!({"token": ann.token()}), "bad_request").await;
}

#[tokio::test]
async fn a_room_without_followers_leaves_memory_and_comes_back() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    let game = ann.create(hex(5)).await;
    ann.ok("unwatch", json!({})).await;
    eventually("the room is dropped", async || host.metric("rooms").await == 0).await;
    host.guest("bob").await.follow("join", json!({"game": game})).await;
    assert!(ann.so_far("started").await.is_empty());
    ann.play("a1").await;
}
