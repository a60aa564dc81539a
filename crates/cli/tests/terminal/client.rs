//! The client crate, on a network and a server that fail.

use hexhall_client::{Client, Error, Identity};
use hexhall_protocol::{ErrorCode, Message, Offer, Request, Rules, Uuid};

use crate::fixture::{Fixture, play_at, until, until_over};
use crate::kit::soon;
use crate::relay::{Link, Relay};

/// A started game in which ann, who moves first, is behind a relay.
async fn game(fixture: &Fixture) -> (Relay, Client, Client, Uuid) {
    let relay = Relay::to(&fixture.url).await;
    let mut ann = Client::connect(&relay.url, Identity::guest("ann")).await.unwrap();
    let mut bob = fixture.client("bob").await;
    let game = ann.create(Rules::hex(5)).await.unwrap().summary;
    bob.join(&game.code).await.unwrap();
    until(&mut ann, game.id, |state| state.summary.turn.is_some()).await;
    (relay, ann, bob, game.id)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_game_goes_on_after_the_server_is_killed() {
    let mut fixture = Fixture::start();
    let (relay, mut ann, bob, game) = game(&fixture).await;
    play_at(&mut ann, game, 0, "a1").await;
    relay.set(Link::Down).await;
    fixture.restart(false);

    let mut bob = Client::connect(&fixture.url, Identity::token(bob.token())).await.unwrap();
    assert_eq!(bob.unfinished_games(), [game]);
    bob.watch(&game.to_string()).await.unwrap();
    play_at(&mut bob, game, 1, "b2").await;
    relay.aim(&fixture.url);
    relay.set(Link::Up).await;
    play_at(&mut ann, game, 2, "c3").await;
    assert!(ann.is_connected());
    assert_eq!(until(&mut bob, game, |state| state.moves.len() == 3).await.moves, ["a1", "b2", "c3"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_move_that_never_arrived_is_sent_again() {
    let fixture = Fixture::start();
    let (relay, mut ann, mut bob, game) = game(&fixture).await;
    relay.set(Link::LosingRequests).await;
    let network = async {
        relay.break_after_a_loss().await;
        relay.set(Link::Up).await;
    };
    soon(async { tokio::join!(ann.play(game, "a1"), network) }).await.0.unwrap();
    assert!(!ann.is_my_turn(game));
    assert_eq!(bob.watch(&game.to_string()).await.unwrap().moves, ["a1"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unanswered_move_lands_once_even_if_its_cell_is_free_again() {
    let fixture = Fixture::start();
    let (relay, mut ann, mut bob, game) = game(&fixture).await;
    relay.set(Link::LosingAnswers).await;
    let meanwhile = async {
        play_at(&mut bob, game, 1, "swap").await;
        relay.break_after_a_loss().await;
        relay.set(Link::Up).await;
    };
    soon(async { tokio::join!(ann.play(game, "a3"), meanwhile) }).await.0.unwrap();
    until(&mut ann, game, |state| state.moves.len() == 2).await;
    assert!(ann.is_my_turn(game));
    assert_eq!(bob.watch(&game.to_string()).await.unwrap().moves, ["a3", "swap"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unanswered_create_makes_one_game_and_an_unanswered_chat_one_line() {
    let fixture = Fixture::start();
    let (relay, mut ann, mut bob, game) = game(&fixture).await;
    relay.set(Link::LosingAnswers).await;
    let say = |text: &str| Request::new_chat(Some(game.to_string()), text.into());
    let network = async {
        assert_eq!(next_chat(&mut bob).await, "one");
        relay.break_after_a_loss().await;
        relay.set(Link::Up).await;
    };
    assert_eq!(
        soon(async { tokio::join!(ann.request(say("one")), network) }).await.0,
        Err(Error::Interrupted)
    );
    soon(ann.request(say("two"))).await.unwrap();
    assert_eq!(next_chat(&mut bob).await, "two");

    relay.set(Link::LosingAnswers).await;
    let as_ann = Identity::token(ann.token());
    let games =
        async || Client::connect(&fixture.url, as_ann.clone()).await.unwrap().unfinished_games().len();
    let network = async {
        while games().await < 2 {}
        relay.break_after_a_loss().await;
        relay.set(Link::Up).await;
    };
    soon(async { tokio::join!(ann.create(Rules::chexs(2)), network) }).await.0.unwrap();
    assert_eq!(games().await, 2);
}

async fn next_chat(client: &mut Client) -> String {
    loop {
        if let Message::Chat { text, .. } = soon(client.next()).await.unwrap() {
            return text;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_token_that_the_server_has_forgotten_ends_the_client() {
    let mut fixture = Fixture::start();
    let (relay, mut ann, _, _) = game(&fixture).await;
    relay.set(Link::Down).await;
    fixture.restart(true);
    relay.aim(&fixture.url);
    relay.set(Link::Up).await;
    let error = loop {
        if let Err(error) = soon(ann.next()).await {
            break error;
        }
    };
    assert_eq!(error.code(), Some(ErrorCode::Unauthorized));
    assert_eq!(ann.request(Request::new_ping()).await, Err(error));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_falls_behind_catches_up_with_a_fresh_state() {
    let fixture = Fixture::start();
    let (_relay, mut ann, mut bob, game) = game(&fixture).await;
    let (id, what) = (Some(game.to_string()), Offer::Abort);
    // Each round is two events, and ann has room for 1,024.
    for round in 0..520 {
        let (asking, declining) = if round % 2 == 0 { (&mut bob, &mut ann) } else { (&mut ann, &mut bob) };
        asking.request(Request::new_offer(id.clone(), what)).await.unwrap();
        declining.request(Request::new_decline(id.clone(), what)).await.unwrap();
    }
    bob.request(Request::new_resign(id)).await.unwrap();
    ann.request(Request::new_ping()).await.unwrap();
    assert_eq!(until_over(&mut ann, game).await, bob.watch(&game.to_string()).await.unwrap());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_state_built_from_events_is_the_servers() {
    let fixture = Fixture::start();
    let rng = &mut fastrand::Rng::with_seed(1);
    for (rules, seats) in [(Rules::hex(4), 2), (Rules::chexs(3), 3)] {
        let (mut players, mut watcher) = (vec![fixture.client("ann").await], fixture.client("eve").await);
        let game = players[0].create(rules).await.unwrap().summary.id;
        watcher.watch(&game.to_string()).await.unwrap();
        for _ in 1..seats {
            players.push(fixture.client("bob").await);
            players.last_mut().unwrap().join(&game.to_string()).await.unwrap();
        }
        for ply in 0..=20 {
            let mut fresh = fixture.client("eve").await.watch(&game.to_string()).await.unwrap();
            let built = until(&mut watcher, game, |state| state.seq == fresh.seq).await;
            fresh.summary.ended_at = built.summary.ended_at;
            assert_eq!(built, fresh);
            let Some(turn) = fresh.summary.turn else { break };
            let player = &mut players[turn.index()];
            until(player, game, |state| state.seq == fresh.seq).await;
            if seats == 3 && ply % 10 == 9 {
                player.request(Request::new_resign(None)).await.unwrap();
            } else {
                let mv = rng.choice(player.legal_moves(game)).unwrap();
                player.play_confirmed(game, &mv).await.unwrap();
            }
        }
        assert!(watcher.state(game).unwrap().summary.status.is_over());
    }
}
