//! A database that does not answer in time.

use serde_json::json;

use crate::host::{Host, eventually};
use crate::socket::{hex, with};

#[tokio::test]
async fn a_commit_whose_outcome_is_unknown_is_seen_only_once_stored_and_never_doubled() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(5), json!({"clock": {"initial": 600}}))).await;
    let mut behind = host.database.connect().await;
    if host.database.is_postgres() {
        behind.run("BEGIN").await;
        behind.run("LOCK events IN EXCLUSIVE MODE").await;
    } else {
        behind.run("BEGIN IMMEDIATE").await;
    }
    // The server gives up on the write, which goes on waiting for the lock and may land after all.
    let first = json!({"move": "c3", "ply": 0});
    ann.refused("move", first.clone(), "unavailable").await;
    assert!(bob.so_far("moved").await.is_empty());
    assert_eq!(host.get(&format!("/games/{game}")).await.ok()["moves"], json!([]));
    behind.run("ROLLBACK").await;

    eventually("the resend is taken", async || ann.ask("move", first.clone()).await["type"] == "ok").await;
    assert_eq!(bob.next("moved").await["move"], "c3");
    bob.play("b2").await;
    assert_eq!(host.get(&format!("/games/{game}")).await.ok()["moves"], json!(["c3", "b2"]));
    eventually("the server is ready", async || host.get("//readyz").await.status == 200).await;
}

#[tokio::test]
async fn a_write_that_lands_behind_the_rooms_back_wins_and_is_told() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(5)).await;
    let (mut cleo, _dev, _) = host.pair(hex(5)).await;
    let store = hexhall_store::Store::open(&host.database.url, hexhall_store::Role::Tool).await.unwrap();
    let entry = hexhall_store::Entry {
        n: 4,
        at: hexhall_protocol::Timestamp::now(),
        author: None,
        body: r#"{"moved":{"text":"c3"}}"#.into(),
    };
    let append = hexhall_store::Append {
        game: game.parse().unwrap(),
        entries: vec![entry],
        head: Default::default(),
        summary: None,
        nonce: None,
        opening: None,
    };
    store.append(vec![append]).await.unwrap();

    tokio::join!(ann.refused("move", json!({"move": "a1", "ply": 0}), "stale"), cleo.play("a1"));
    assert_eq!(
        (bob.next("moved").await["move"].take(), ann.next("moved").await["move"].take()),
        (json!("c3"), json!("c3"))
    );
    bob.play("a1").await;
}
