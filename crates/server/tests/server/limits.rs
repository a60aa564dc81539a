//! Each limit refuses clearly, spares the neighbours, and leaves room for real use.

use futures_util::SinkExt;
use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::host::{Host, eventually};
use crate::socket::{Socket, hex, play_out, with};

#[tokio::test]
async fn a_club_of_fifty_behind_one_address_fits() {
    let host = Host::new(&[]).await;
    let table = async |_| {
        let (mut ann, mut bob, game) = host.pair(hex(2)).await;
        let mut phone = host.hello(json!({"token": ann.token()})).await;
        phone.ok("lobby", json!({})).await;
        play_out(&mut ann, &mut bob, "a1 b1 a2").await;
        assert_eq!(host.get(&format!("/games/{game}")).await.ok()["status"], "finished");
        (ann, bob, phone)
    };
    let club = futures_util::future::join_all((0..25).map(table)).await;
    assert_eq!(host.metric("sockets").await, 3 * club.len() as u64);
}

#[tokio::test]
async fn a_fast_bot_fits_as_its_moves_are_cheap_and_its_old_games_make_room() {
    let host = Host::new(&[("messages_per_second", "4"), ("followed_games_per_socket", "2")]).await;
    let (mut ann, mut bob) = (host.guest("ann").await, host.guest("bob").await);
    for _ in 0..6 {
        ann.start_with(&mut [&mut bob], hex(5)).await;
        play_out(&mut ann, &mut bob, "a1 e1 a2 e2 a3 e3 a4 e4 a5").await;
    }
    ann.create(hex(5)).await;
    ann.create(hex(5)).await;
    assert!(ann.refused("create", hex(5), "rate_limited").await.contains("follows at most 2"));
}

#[tokio::test]
async fn a_frame_or_body_over_the_size_limit_is_refused_even_when_unlimited() {
    let host = Host::new(&[("unlimited", "true")]).await;
    let mut ann = host.guest("ann").await;
    host.call("POST", "/import", &ann.token(), &[], vec![b' '; (8 << 20) + 1]).await.refused(
        413,
        "too_large",
        "8388608 bytes",
    );
    ann.send(json!({"type": "ping", "id": "x".repeat(3 << 20)}).to_string()).await;
    assert_eq!(ann.close_code().await, 1009);
    assert_eq!(
        ann.next("error").await,
        json!({"type": "error", "code": "too_large", "message": "a message has at most 65536 bytes"})
    );
    assert!(
        host.socket()
            .await
            .refused("hello", json!({"name": "x".repeat(33)}), "bad_request")
            .await
            .contains("32")
    );
}

#[tokio::test]
async fn a_flood_is_refused_and_costs_its_neighbours_nothing() {
    let host = Host::new(&[("messages_per_second", "4"), ("requests_per_second", "2")]).await;
    let (mut ann, mut bob, _) = host.pair(hex(2)).await;
    let mut flooder = host.guest("flooder").await;
    for id in 0..300 {
        flooder.stream.feed(json!({"type": "ping", "id": id}).to_string().into()).await.unwrap();
    }
    flooder.stream.flush().await.unwrap();
    play_out(&mut ann, &mut bob, "a1 b1 a2").await;
    let mut refused = 0;
    for id in 0..300 {
        let answer = flooder.receive().await.unwrap();
        assert_eq!(answer["id"], id);
        refused += u32::from(answer["code"] == "rate_limited");
    }
    assert!(refused > 0);
    eventually("REST refuses the flood", async || {
        host.get_as("/games", &flooder.token()).await.status == 429
    })
    .await;
    host.get_as("/games", &ann.token()).await.ok();
    assert!(host.metric("refusals_total{code=\"rate_limited\"}").await > refused.into());
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped_and_its_game_goes_on() {
    let host = Host::new(&[("unlimited", "true"), ("backlog_bytes", "65536"), ("chat_length", "4000")]).await;
    let (mut ann, bob, game) = host.pair(hex(5)).await;
    let mut deaf = bob;
    for _ in 0..50 {
        ann.ok("chat", json!({"text": "字".repeat(4000)})).await;
    }
    // Each of these is answered with the recent chat, which soon fills the system's buffers.
    for _ in 0..100 {
        deaf.send(json!({"type": "watch", "game": game}).to_string()).await;
    }
    let talk = async || {
        for _ in 0..10 {
            ann.ok("chat", json!({"text": "字".repeat(4000)})).await;
        }
        ann.unread.clear();
        host.metric("sockets_closed_total{reason=\"slow\"}").await == 1
    };
    eventually("the deaf client is dropped", talk).await;
    ann.play("a1").await;
}

#[tokio::test]
async fn counts_are_limited_for_each_player_and_each_address() {
    let host = Host::new(&[
        ("sockets_per_address", "4"),
        ("sockets_per_player", "2"),
        ("guests_per_hour", "2"),
        ("open_games_per_player", "2"),
        ("chat_lines_per_minute", "1"),
    ])
    .await;
    let (mut ann, mut bob, running) = host.pair(hex(5)).await;
    let last = ann.create(with(hex(5), json!({"nonce": "last"}))).await;
    assert!(ann.refused("create", hex(5), "rate_limited").await.contains("2 unfinished games"));
    let bobs = bob.create(hex(5)).await;
    ann.refused("join", json!({"game": bobs}), "rate_limited").await;
    assert_eq!(ann.create(with(hex(5), json!({"nonce": "last"}))).await, last);
    ann.follow("join", json!({"game": running})).await;
    ann.ok("chat", json!({"text": "one"})).await;
    ann.refused("chat", json!({"text": "two"}), "rate_limited").await;
    bob.ok("chat", json!({"text": "one"})).await;

    let (phone, mut fourth) = (host.hello(json!({"token": ann.token()})).await, host.socket().await);
    fourth.refused("hello", json!({"token": ann.token()}), "rate_limited").await;
    fourth.refused("hello", json!({"name": "cleo"}), "rate_limited").await;
    assert_eq!(Socket::open(host.address, &[]).await.err(), Some(429));
    drop(phone);
    eventually("its place is free", async || Socket::open(host.address, &[]).await.is_ok()).await;
}

#[tokio::test]
async fn a_socket_that_says_nothing_or_answers_no_ping_is_closed() {
    let host = Host::new(&[("first_message_seconds", "2"), ("heartbeat_seconds", "1")]).await;
    let (mut silent, mut mute) = (host.guest("ann").await, host.socket().await);
    let mut bytes = Vec::new();
    let (code, _) = tokio::join!(mute.close_code(), silent.stream.get_mut().read_to_end(&mut bytes));
    assert!(code == 1008 && bytes.ends_with(b"pings went unanswered"));
}
