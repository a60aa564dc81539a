//! The client crate as a member: invitations, seeks, notices, pauses and tournaments.

use hexhall_client::{Client, Identity};
use hexhall_protocol::{
    AbortReason, Clock, ErrorCode, Message, NewGame, NoticeKind, Offer, Request, Rules, Seat, Start, Status,
    Uuid,
};
use serde_json::json;

use crate::fixture::{Fixture, game_for, next_notice, play_at, until, until_over};
use crate::kit::{soon, wait_until};
use crate::relay::{Link, Relay};

async fn behind_relay(fixture: &Fixture, name: &str) -> (Relay, Client) {
    let relay = Relay::to(&fixture.url).await;
    let client = Client::connect(&relay.url, Identity::token(fixture.server.register(name))).await.unwrap();
    (relay, client)
}

/// Invites two others to a game, and stops following it.
async fn invite(host: &mut Client, players: [&str; 2]) -> Uuid {
    let game = host.arrange(game_for(Rules::hex(3), &players)).await.unwrap().summary.id;
    host.request(Request::new_unwatch(Some(game.to_string()))).await.unwrap();
    game
}

fn seeks(fixture: &Fixture) -> usize {
    fixture.server.get("/seeks")["seeks"].as_array().unwrap().len()
}

#[tokio::test(flavor = "multi_thread")]
async fn invitations_are_listed_accepted_declined_and_started() {
    let fixture = Fixture::start();
    let (mut host, mut ann, mut bob) =
        (fixture.client("host").await, fixture.member("ann").await, fixture.member("bob").await);
    let mut new = game_for(Rules::hex(5), &["bob", "ann"]);
    new.start = Some(Start::Creator);
    let (game, unwanted) =
        (host.arrange(new.clone()).await.unwrap().summary.id, host.arrange(new).await.unwrap().summary.id);
    assert_eq!(ann.invitations().await.unwrap().len(), 2);

    ann.decline_invitation(unwanted).await.unwrap();
    assert_eq!(until_over(&mut host, unwanted).await.summary.aborted.unwrap().reason, AbortReason::Declined);
    ann.join(&game.to_string()).await.unwrap();
    assert_eq!((ann.seat(game), ann.invitations().await.unwrap()), (Some(Seat(1)), Vec::new()));
    assert_eq!((ann.unfinished_games().len(), ann.fetch_unfinished_games().await.unwrap()), (0, vec![game]));
    assert_eq!(host.start(game).await.unwrap_err().code(), Some(ErrorCode::BadRequest));
    bob.join(&game.to_string()).await.unwrap();
    host.start(game).await.unwrap();
    play_at(&mut bob, game, 0, "a1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn each_notice_comes_once_and_in_order_whatever_the_link_does() {
    let fixture = Fixture::start();
    let ((relay, mut ann), mut bob) = (behind_relay(&fixture, "ann").await, fixture.member("bob").await);
    let mut games = vec![invite(&mut bob, ["ann", "bob"]).await, invite(&mut bob, ["ann", "bob"]).await];
    ann.follow_inbox(1).await.unwrap();
    let Message::Inbox { notices, unread: 2, .. } = soon(ann.next()).await.unwrap() else {
        panic!("no inbox")
    };
    assert_eq!(Vec::from_iter(notices.iter().map(|notice| notice.game)), [Some(games[1])]);

    for link in [Link::Up, Link::Down, Link::LosingAnswers, Link::Up] {
        relay.set(link).await;
        games.push(invite(&mut bob, ["ann", "bob"]).await);
        if link == Link::LosingAnswers {
            relay.break_after_a_loss().await;
        }
        relay.set(Link::Up).await;
        let notice = next_notice(&mut ann).await;
        assert_eq!(
            (notice.n, notice.kind, notice.game),
            (games.len() as u64, NoticeKind::Invited, games.last().copied())
        );
    }
    ann.mark_read(5).await.unwrap();
    assert_eq!(fixture.server.call("GET", "/inbox", Some(ann.token()), &json!(null)).1["unread"], 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_falls_behind_still_gets_every_notice() {
    let fixture = Fixture::start();
    let (mut ann, mut bob) = (fixture.member("ann").await, fixture.member("bob").await);
    ann.follow_inbox(0).await.unwrap();
    let game = invite(&mut bob, ["ann", "bob"]).await;
    // Each brings a state, and ann has room for 1,024 messages.
    for _ in 0..1_030 {
        ann.watch(&game.to_string()).await.unwrap();
    }
    invite(&mut bob, ["ann", "bob"]).await;
    assert_eq!([next_notice(&mut ann).await.n, next_notice(&mut ann).await.n], [1, 2]);
    invite(&mut bob, ["ann", "bob"]).await;
    assert_eq!(next_notice(&mut ann).await.n, 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_seek_is_renewed_after_a_lost_link_unless_it_was_paired_or_withdrawn() {
    let fixture = Fixture::start();
    let ((relay, mut ann), mut bob) = (behind_relay(&fixture, "ann").await, fixture.member("bob").await);
    let cut = async || {
        relay.set(Link::Down).await;
        wait_until("the server drops the seek", || seeks(&fixture) == 0);
        relay.set(Link::Up).await;
    };
    let is_seeking = async |ann: &mut Client| {
        // The first is answered after the missed notices, and so the second after any renewal.
        for _ in 0..3 {
            soon(ann.request(Request::new_ping())).await.unwrap();
        }
        seeks(&fixture) == 1
    };
    invite(&mut bob, ["ann", "bob"]).await;
    ann.seek(Rules::hex(5), None, false).await.unwrap();
    cut().await;
    assert!(is_seeking(&mut ann).await);

    // A game that an invitation starts ends no seek.
    let game = invite(&mut bob, ["bob", "ann"]).await;
    ann.join(&game.to_string()).await.unwrap();
    let kinds =
        [next_notice(&mut ann).await, next_notice(&mut ann).await].map(|notice| (notice.n, notice.kind));
    assert_eq!(kinds, [(2, NoticeKind::Invited), (3, NoticeKind::Started)]);
    cut().await;
    assert!(is_seeking(&mut ann).await);

    relay.set(Link::LosingAnswers).await;
    bob.seek(Rules::hex(5), None, false).await.unwrap();
    let paired = next_notice(&mut bob).await.game;
    cut().await;
    let notice = next_notice(&mut ann).await;
    assert_eq!((notice.game, notice.detail.as_deref()), (paired, Some("seek")));
    assert!(!is_seeking(&mut ann).await);

    ann.seek(Rules::hex(5), None, false).await.unwrap();
    ann.unseek().await.unwrap();
    cut().await;
    assert!(!is_seeking(&mut ann).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pause_takes_the_turn_away_and_a_plan_answers_at_once() {
    let fixture = Fixture::start();
    let (mut ann, mut bob) = (fixture.client("ann").await, fixture.client("bob").await);
    let mut new = NewGame::new(Rules::hex(5));
    new.clock = Some(Clock::new_correspondence(86_400));
    let game = ann.arrange(new).await.unwrap().summary.id;
    bob.join(&game.to_string()).await.unwrap();
    for (what, is_paused) in [(Offer::Pause, true), (Offer::Resume, false)] {
        ann.request(Request::new_offer(None, what)).await.unwrap();
        bob.request(Request::new_offer(None, what)).await.unwrap();
        until(&mut ann, game, |state| state.paused_until.is_some() == is_paused).await;
        assert_eq!(ann.is_my_turn(game), !is_paused);
    }
    bob.plan(game, vec![vec!["a1".into(), "c3".into()]]).await.unwrap();
    ann.play(game, "a1").await.unwrap();
    assert_eq!(until(&mut ann, game, |state| state.moves.len() == 2).await.moves, ["a1", "c3"]);
    assert!(ann.is_my_turn(game));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watcher_who_takes_over_a_seat_gets_its_turn() {
    let fixture = Fixture::start();
    let (mut ann, mut eve) = (fixture.client("ann").await, fixture.client("eve").await);
    let mut others = [fixture.client("bob").await, fixture.client("cleo").await];
    let game = ann.create(Rules::chexs(3)).await.unwrap().summary.id;
    for other in &mut others {
        other.join(&game.to_string()).await.unwrap();
    }
    ann.request(Request::new_resign(None)).await.unwrap();
    eve.watch(&game.to_string()).await.unwrap();
    eve.replace(game, Seat(0), None).await.unwrap();
    for other in &mut others {
        other.request(Request::new_offer(None, Offer::Replace)).await.unwrap();
    }
    for client in [&mut ann, &mut eve] {
        until(client, game, |state| state.summary.seats[0].as_ref().unwrap().name == "eve").await;
    }
    assert_eq!((ann.seat(game), ann.is_my_turn(game), eve.is_my_turn(game)), (None, false, true));
    eve.play(game, &eve.legal_moves(game)[0]).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_tournament_is_entered_and_left_and_its_refusals_have_codes() {
    let fixture = Fixture::start();
    let ann = fixture.member("ann").await;
    let created = fixture.post(
        &ann,
        "/tournaments",
        json!({"name": "Cup", "format": "swiss", "rules": {"kind": "hex"}}),
    );
    let id = created["id"].as_str().unwrap().parse().unwrap();
    let entered = ann.enter_tournament(id).await.unwrap();
    assert_eq!((entered.summary.status, &entered.standings[0].player), (Status::Waiting, ann.player()));
    assert_ne!(ann.leave_tournament(id).await.unwrap().standings, entered.standings);
    assert_eq!(ann.enter_tournament(Uuid::nil()).await.unwrap_err().code(), Some(ErrorCode::NotFound));
}
