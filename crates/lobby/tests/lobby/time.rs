//! Flags, expiry and outages.

use hexhall_protocol::{Clock, Seat, Status};
use hexhall_room::{Attempt, Command};
use serde_json::json;

use crate::fixture::{DAY, Fixture, SECOND, messages};

fn days(days: u32) -> Option<Clock> {
    Some(Clock::new_correspondence(days * 86_400))
}

#[tokio::test]
async fn a_flag_falls_when_its_time_comes_and_not_before() {
    let lobby = Fixture::new().await;
    let game = lobby.rooms.start(&lobby.hex(days(3)), None).await.unwrap();
    lobby.play(game, &["a1", "b1"]).await;
    let (_subscriber, queue) = lobby.watch(game).await;
    lobby.pass(3 * DAY - 1).await;
    lobby.ask(game, 1, Command::Chat("still there?")).await.unwrap();
    assert_eq!(lobby.stored(game).await.status, Status::Playing);
    lobby.pass(1).await;
    lobby.until(0, async || messages(&queue).iter().any(|message| message["type"] == "ended")).await;
    let ended = lobby.stored(game).await;
    assert_eq!(ended.result.unwrap().winner, Some(Seat(1)));
    assert_eq!(ended.ended_at.unwrap().millis() - ended.created_at.millis(), 3 * DAY);
}

#[tokio::test]
async fn deadlines_from_before_a_restart_come_with_nobody_connected() {
    let mut lobby = Fixture::new().await;
    let mut waiting = lobby.hex(None);
    waiting.players.pop();
    let mut games = Vec::new();
    for start in [waiting, lobby.hex(None)] {
        games.push(lobby.rooms.start(&start, None).await.unwrap());
    }
    lobby.restart(0).await;
    lobby.pass(7 * DAY).await;
    lobby.until(SECOND, async || lobby.stored(games[0]).await.status == Status::Aborted).await;
    assert_eq!(lobby.stored(games[1]).await.status, Status::Playing);
    lobby.pass(23 * DAY).await;
    lobby.until(SECOND, async || lobby.stored(games[1]).await.status == Status::Aborted).await;
}

#[tokio::test]
async fn time_in_which_the_server_was_frozen_is_given_back() {
    let lobby = Fixture::new().await;
    let game = lobby.rooms.start(&lobby.hex(Some(Clock::new_live(60, 0))), None).await.unwrap();
    let (_subscriber, queue) = lobby.watch(game).await;
    lobby.freeze(DAY);
    lobby.ask(game, 0, Command::Move(Attempt { text: "c3", ..Attempt::default() })).await.unwrap();
    let moved = messages(&queue).into_iter().find(|message| message["type"] == "moved").unwrap();
    assert_eq!(moved["clocks_ms"], json!([60_000, 60_000]));
}

#[tokio::test]
async fn after_downtime_a_stored_deadline_is_postponed_rather_than_left_overdue() {
    let mut lobby = Fixture::new().await;
    let game = lobby.rooms.start(&lobby.hex(days(1)), None).await.unwrap();
    let before = lobby.store.deadline(game).await.unwrap().unwrap();
    lobby.restart(5 * DAY).await;
    lobby.until(0, async || lobby.store.deadline(game).await.unwrap() == Some(before + 5 * DAY)).await;
    assert_eq!(lobby.stored(game).await.status, Status::Playing);
}

#[tokio::test]
async fn after_a_restart_a_clock_waits_a_while_for_its_player() {
    let mut lobby = Fixture::new().await;
    let game = lobby.rooms.start(&lobby.hex(Some(Clock::new_live(60, 0))), None).await.unwrap();
    lobby.ask(game, 0, hexhall_room::Command::Arrive).await.unwrap();
    lobby.restart(10 * SECOND).await;
    let (_subscriber, queue) = lobby.watch(game).await;
    lobby.pass(40 * SECOND).await;
    lobby.play(game, &["c3"]).await;
    let moved = messages(&queue).into_iter().find(|message| message["type"] == "moved").unwrap();
    assert_eq!(moved["clocks_ms"], json!([50_000, 60_000]));
}
