//! Starting and commanding games.

use std::task::{Context, Poll, Waker};

use hexhall_lobby::{CloseReason, Error, SendQueue, Subscriber};
use hexhall_protocol::{ErrorCode, Player, Seat, Status};
use hexhall_room::{Actor, Command, GameStart};

use crate::fixture::{Fixture, SECOND, messages};

#[tokio::test]
async fn a_game_is_started_and_played_to_its_end_without_a_socket() {
    let lobby = Fixture::new().await;
    let game = lobby.rooms.start(&lobby.hex(None), None).await.unwrap();
    assert_eq!(lobby.stored(game).await.status, Status::Playing);
    lobby.play(game, &["a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4", "a5"]).await;
    assert_eq!(lobby.stored(game).await.result.unwrap().winner, Some(Seat(0)));
    let late = lobby.ask(game, 1, Command::Resign).await;
    assert!(matches!(late, Err(Error::Refused(refusal)) if refusal.code == ErrorCode::GameOver));
}

#[tokio::test]
async fn starts_with_one_key_give_one_game() {
    let lobby = Fixture::new().await;
    let (start, rooms) = (lobby.hex(None), &lobby.rooms);
    let games = tokio::try_join!(
        rooms.start(&start, Some("a")),
        rooms.start(&start, Some("a")),
        rooms.start(&start, Some("b"))
    );
    let (first, repeat, other) = games.unwrap();
    assert!(first == repeat && first != other);
    assert_eq!(lobby.store.open_games(lobby.players[0].id.unwrap()).await.unwrap().len(), 2);
}

#[tokio::test]
async fn nobody_is_given_two_seats() {
    let lobby = Fixture::new().await;
    let start = GameStart { players: vec![Some(lobby.players[0].clone()); 2], ..lobby.hex(None) };
    assert!(lobby.rooms.start(&start, None).await.unwrap_err().to_string().contains("two seats"));
}

#[tokio::test]
async fn a_bot_on_the_first_seat_opens_at_once() {
    let lobby = Fixture::new().await;
    let mut start = lobby.hex(None);
    start.players[0] = Some(Player::new(None, String::new(), false, Some(1)));
    let game = lobby.rooms.start(&start, None).await.unwrap();
    lobby.until(0, async || lobby.stored(game).await.plies == 1).await;
}

#[tokio::test]
async fn a_room_that_nobody_follows_leaves_memory_and_comes_back() {
    let lobby = Fixture::new().await;
    let (followed, alone) = (
        lobby.rooms.start(&lobby.hex(None), None).await.unwrap(),
        lobby.rooms.start(&lobby.hex(None), None).await.unwrap(),
    );
    let (_subscriber, queue) = lobby.watch(followed).await;
    lobby.until(SECOND, async || lobby.rooms.in_memory() == 1).await;
    for game in [alone, followed] {
        lobby.play(game, &["c3"]).await;
    }
    assert_eq!((lobby.stored(alone).await.plies, &messages(&queue)[0]["move"]), (1, &"c3".into()));
}

#[tokio::test]
async fn a_new_name_reaches_the_followers_of_that_players_games_and_no_others() {
    let lobby = Fixture::new().await;
    let mut others = lobby.hex(None);
    others.players[1] = Some(lobby.players[2].clone());
    let (_one, with_bob) = lobby.watch(lobby.rooms.start(&lobby.hex(None), None).await.unwrap()).await;
    let (_two, without) = lobby.watch(lobby.rooms.start(&others, None).await.unwrap()).await;
    let bob = lobby.players[1].id.unwrap();
    lobby.store.rename(bob, "robert").await.unwrap();
    lobby.rooms.person_changed(bob).await;
    assert_eq!(messages(&with_bob)[0]["state"]["seats"][1]["name"], "robert");
    assert!(messages(&without).is_empty());
}

#[tokio::test]
async fn a_join_on_another_node_is_not_taken_for_a_new_name() {
    let lobby = Fixture::new().await;
    let mut waiting = lobby.hex(None);
    waiting.players.pop();
    let game = lobby.rooms.start(&waiting, None).await.unwrap();
    let (_subscriber, queue) = lobby.watch(game).await;
    let other_node = lobby.another_node().await;
    other_node.execute(game, Actor::Person(&lobby.players[1]), Command::Join(None)).await.unwrap();
    lobby.rooms.person_changed(lobby.players[0].id.unwrap()).await;
    let mut kinds = Vec::from_iter(messages(&queue).iter().map(|message| message["type"].clone()));
    kinds.retain(|kind| kind != "presence");
    assert_eq!(kinds, ["joined", "started"]);
}

#[tokio::test]
async fn a_follower_that_falls_behind_is_closed_and_its_backlog_freed() {
    let lobby = Fixture::new().await;
    let (game, queue) = (lobby.rooms.start(&lobby.hex(None), None).await.unwrap(), SendQueue::new(2000));
    let mut subscriber = Subscriber::new(lobby.rooms.clone(), queue.clone());
    subscriber.watch(game).await.unwrap();
    let closed = || queue.poll_closed(&Context::from_waker(Waker::noop()));
    assert_eq!(closed(), Poll::Pending);
    for _ in 0..20 {
        lobby.ask(game, 0, Command::Chat("hello")).await.unwrap();
    }
    assert_eq!((closed(), queue.pop()), (Poll::Ready(CloseReason::Slow), None));
}
