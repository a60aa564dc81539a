//! The shape of requests and answers on a socket.

use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;

use crate::host::Host;
use crate::socket::{hex, with};

#[tokio::test]
async fn a_bad_frame_gets_a_clear_error_and_changes_nothing() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(5)).await;
    let before = host.get(&format!("/games/{game}")).await.ok();
    let deep = "[".repeat(10_000);
    for (frame, code, cause) in [
        ("{", "bad_request", "not JSON"),
        (&deep, "bad_request", "not JSON"),
        (r#"{"type":"move","move":"a1","colour":"red"}"#, "bad_request", "`colour`"),
        (r#"{"type":"move","move":"a1","ply":-1}"#, "bad_request", "`ply`"),
        (r#"{"type":"move","move":"a1"}"#, "not_your_turn", "not your turn"),
        (r#"{"type":"join","game":"ZZZZZZZZ"}"#, "not_found", "no game"),
        (r#"{"type":"watch","game":"\u0000"}"#, "not_found", "no game"),
        (r#"{"type":"create","rules":{"kind":"chexs","players":7}}"#, "bad_request", "`rules`"),
    ] {
        bob.send(frame).await;
        let error = bob.next("error").await;
        assert!(
            error["code"] == code
                && error["message"].as_str().unwrap().contains(cause)
                && error.get("id").is_none(),
            "{error}"
        );
    }
    bob.send(b"{}".to_vec()).await;
    assert!(bob.next("error").await["message"].as_str().unwrap().contains("binary"));
    assert_eq!(host.get(&format!("/games/{game}")).await.ok(), before);
    ann.play(" A1 ").await;
    assert_eq!(bob.refused("move", json!({"move": "a1"}), "illegal_move").await, "a1 is taken");
}

#[tokio::test]
async fn an_id_that_shares_only_its_time_with_a_game_opens_nothing() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    let game = ann.create(with(hex(5), json!({"visibility": "unlisted"}))).await;
    let guess = format!("{}000000000000", &game[..24]);
    ann.refused("watch", json!({"game": guess}), "not_found").await;
    host.get(&format!("/games/{guess}")).await.refused(404, "not_found", "no game");
}

#[tokio::test]
async fn requests_take_effect_in_order_and_each_answer_follows_what_it_caused() {
    let host = Host::new(&[]).await;
    let mut ann = host.socket().await;
    for request in [
        json!({"type": "hello", "name": "ann", "id": "one"}),
        with(hex(5), json!({"type": "create", "id": 2})),
        json!({"type": "chat", "text": "anyone?"}),
        json!({"type": "leave", "id": 3.5}),
        json!({"type": "resign", "id": 4}),
    ] {
        ann.send(request.to_string()).await;
    }
    let mut heard = Vec::new();
    while heard.len() < 9 {
        let message = ann.receive().await.unwrap();
        heard.push(format!("{} {}", message["type"].as_str().unwrap(), message["id"]).replace(" null", ""));
    }
    assert_eq!(
        heard,
        ["welcome", "ok \"one\"", "state", "presence", "ok 2", "chat", "ended", "ok 3.5", "error 4"]
    );
}

#[tokio::test]
async fn the_last_to_join_hears_the_start_like_everyone_else() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(5), json!({"shuffle": true}))).await;
    assert_eq!(ann.next("joined").await["seq"], 2);
    let started = ann.next("started").await;
    assert_eq!(
        (&started["game"], &started["seq"], &bob.next("started").await),
        (&json!(game), &json!(3), &started)
    );
}

#[tokio::test]
async fn the_lobby_lists_public_open_games_and_follows_them() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, mut onlooker) =
        (host.guest("ann").await, host.guest("bob").await, host.socket().await);
    ann.create(with(hex(5), json!({"visibility": "unlisted"}))).await;
    let game = ann.create(hex(5)).await;
    onlooker.ok("lobby", json!({"follow": true})).await;
    let brief = |message: Value| {
        message["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| json!([game["id"], game["status"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(brief(onlooker.next("lobby").await), [json!([game, "waiting"])]);
    bob.follow("join", json!({"game": game})).await;
    assert_eq!(brief(onlooker.next("lobby_changed").await), [json!([game, "playing"])]);
    bob.ok("resign", json!({})).await;
    assert_eq!(onlooker.next("lobby_changed").await["removed"], json!([game]));

    onlooker.ok("lobby", json!({"follow": false})).await;
    ann.ok("lobby", json!({})).await;
    ann.create(hex(5)).await;
    ann.next("lobby_changed").await;
    assert!(onlooker.so_far("lobby_changed").await.is_empty());
}

#[tokio::test]
async fn a_long_message_arrives_whole_even_where_a_fragment_ends_inside_a_character() {
    let host = Host::new(&[("chat_length", "4000")]).await;
    let (mut ann, mut bob, _) = host.pair(hex(53)).await;
    for padding in ["a", "ab", "abc", "abcd"] {
        let text = padding.to_owned() + &"🦊".repeat(3000);
        ann.ok("chat", json!({"text": text})).await;
        assert_eq!(bob.next("chat").await["text"], text);
    }
}

#[tokio::test]
async fn a_stopping_server_closes_sockets_with_1012() {
    let mut host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    assert_eq!(tokio::join!(host.stop(), async move { ann.close_code().await }).1, 1012);
}

#[tokio::test]
async fn each_ping_gets_one_pong_and_a_close_gets_its_code_back() {
    let host = Host::new(&[]).await;
    for (code, echo) in [(None, 1005), (Some(1000), 1000), (Some(4321), 4321), (Some(1006), 1002)] {
        let mut ann = host.socket().await;
        for word in ["one", "two"] {
            ann.send(Message::Ping(word.into())).await;
            assert_eq!(ann.stream.next().await.unwrap().unwrap(), Message::Pong(word.into()));
        }
        ann.send(Message::Close(
            code.map(|code: u16| CloseFrame { code: code.into(), reason: "bye".into() }),
        ))
        .await;
        assert_eq!(ann.close_code().await, echo);
        assert!(ann.stream.next().await.is_none(), "the server ends the connection");
    }
}
