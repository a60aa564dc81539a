//! A database that does not answer in time or is damaged, and a task that dies.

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
    let at = hexhall_protocol::Timestamp::now().millis();
    let events =
        vec![hexhall_store::EventRow { n: 4, at, author: None, body: r#"{"moved":{"text":"c3"}}"#.into() }];
    let append = hexhall_store::Append {
        game: game.parse().unwrap(),
        events,
        head: Default::default(),
        listing: None,
    };
    store.commit(append.into()).await.unwrap();

    tokio::join!(ann.refused("move", json!({"move": "a1", "ply": 0}), "stale"), cleo.play("a1"));
    assert_eq!(
        (bob.next("moved").await["move"].take(), ann.next("moved").await["move"].take()),
        (json!("c3"), json!("c3"))
    );
    bob.play("a1").await;
}

#[tokio::test]
async fn a_background_task_that_dies_fails_readiness() {
    let host = Host::new(&[]).await;
    assert_eq!(host.get("//readyz").await.status, 200);
    host.app().supervisor.supervise("doomed", async { panic!("as the test asks") });
    eventually("the server is not ready", async || host.get("//readyz").await.status != 200).await;
    host.get("//readyz").await.refused(503, "unavailable", "`doomed` has ended");
}

#[tokio::test]
async fn damage_to_one_game_is_named_and_the_others_are_served() {
    let mut host = Host::new(&[]).await;
    let (mut ann, _bob, damaged) = host.pair(hex(5)).await;
    let (_cleo, _dev, whole) = host.pair(hex(7)).await;
    ann.play("c3").await;
    host.stop().await;
    let mut behind = host.database.connect().await;
    behind.run("UPDATE events SET body = '{' WHERE body LIKE '%\"c3\"%'").await;
    behind.run("UPDATE games SET summary = '{'").await;
    host.start().await;

    host.get(&format!("/games/{damaged}")).await.refused(500, "damaged", &damaged);
    host.guest("eve").await.refused("watch", json!({"game": damaged}), "damaged").await;
    assert_eq!(host.list("", "").await, [whole], "a summary is rebuilt from its journal");
    assert_eq!(host.get("//readyz").await.status, 200);
}
