//! Invitations, seeks, the inbox, and who is online.

use std::collections::BTreeSet;

use hexhall_app::Moderator;
use hexhall_store::{Commit, Effect, NoticeRow};
use serde_json::{Value, json};

use crate::host::{Host, each, eventually};
use crate::socket::{hex, with};

const DAILY: fn() -> Value = || json!({"clock": {"per_move": 86_400}});

#[tokio::test]
async fn a_host_arranges_a_game_that_only_the_invited_can_sit_in() {
    let mut host = Host::new(&[]).await;
    let (teacher, ann, bob, mut eve) = (
        host.member("teacher").await,
        host.member("ann").await,
        host.guest("bob").await,
        host.guest("eve").await,
    );
    let options = json!({"players": ["ANN", bob.id()], "moves": ["C3"], "event": " Assignment 2 ", "clock": {"initial": 60}});
    let state = host.post("/games", &teacher.token(), with(hex(5), options)).await.ok();
    let game = json!({"game": state["id"]});
    assert_eq!(
        (each(&state["reserved"], "/name"), &state["moves"]),
        (vec!["ann".into(), "bob".into()], &json!(["c3"]))
    );
    eve.refused("join", game.clone(), "forbidden").await;
    assert_eq!(host.list("event=assignment%202", "").await, [state["id"].as_str().unwrap()]);

    host.restart().await;
    assert_eq!(host.get_as("/me", &bob.token()).await.ok()["invitations"][0]["id"], state["id"]);
    let [mut ann, mut bob] =
        [host.hello(json!({"token": ann.token()})).await, host.hello(json!({"token": bob.token()})).await];
    bob.follow("join", game.clone()).await;
    bob.ok("unwatch", game.clone()).await;
    ann.ok("inbox", json!({})).await;
    let inbox = ann.next("inbox").await;
    assert_eq!((&inbox["unread"], &inbox["notices"][0]["player"]["name"]), (&json!(1), &json!("teacher")));
    ann.follow("join", game.clone()).await;
    let started = ann.next("started").await["state"].take();
    assert_eq!((&started["awaited"], &started["turn"]), (&json!([1]), &json!(1)));
    assert_eq!(ann.next("notice").await["notice"]["kind"], "started");
    assert_eq!(host.notices(&bob).await, ["invited", "started", "your_turn"]);
    assert_eq!(host.get_as("/me", &bob.token()).await.ok()["invitations"], json!([]));
    assert!(bob.follow("watch", game).await["clocks_ms"][1].as_u64().unwrap() > 55_000);
    assert_eq!(ann.next("arrived").await["seat"], 1);
    assert_eq!(host.notices(&teacher).await, ["started"]);
}

#[tokio::test]
async fn an_invitation_is_listed_for_as_long_as_it_is_open() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.member("ann").await, host.member("bob").await);
    let terms = json!({"rules": {"kind": "chexs", "players": 3}, "players": ["ann", "bob", null]});
    let mut games = Vec::new();
    for _ in 0..5 {
        games.push(ann.create(terms.clone()).await);
    }
    let notice =
        NoticeRow { player: bob.id().parse().unwrap(), kind: "your_turn".into(), ..NoticeRow::default() };
    let effects = vec![Effect::Notice(notice.into(), None); 500];
    host.app().store.commit(Commit { effects, ..Commit::default() }).await.unwrap();
    assert!(!host.notices(&bob).await.contains(&"invited".into()));
    let token = bob.token();
    let listed = async || each(&host.get_as("/me", &token).await.ok()["invitations"], "/id");
    assert_eq!(BTreeSet::from_iter(listed().await), BTreeSet::from_iter(games.clone()));

    bob.ok("join", json!({"game": games[1]})).await;
    bob.ok("leave", json!({"game": games[2]})).await;
    ann.ok("kick", json!({"game": games[3], "seat": 1})).await;
    ann.ok("leave", json!({"game": games[4]})).await;
    assert_eq!(listed().await, games[..1]);

    Moderator::host(&host.app().store).set_banned("bob", true).await.unwrap();
    eventually("a ban declines it", async || {
        host.get(&format!("/games/{}", games[0])).await.ok()["status"] == "aborted"
    })
    .await;
}

#[tokio::test]
async fn a_clock_runs_once_an_awaited_watcher_says_who_they_are() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.guest("ann").await, host.guest("bob").await);
    let game = json!({"game": ann.create(with(hex(5), json!({"clock": {"initial": 60}}))).await});
    ann.ok("unwatch", game.clone()).await;
    bob.follow("join", game.clone()).await;
    assert_eq!(bob.next("started").await["state"]["awaited"], json!([0]));
    let mut back = host.socket().await;
    back.follow("watch", game).await;
    back.hello(json!({"token": ann.token()})).await;
    assert_eq!(bob.next("arrived").await["seat"], 0);
}

#[tokio::test]
async fn a_decline_calls_the_game_off_and_a_block_stops_invitations() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.member("ann").await, host.member("bob").await);
    let invitation = with(hex(5), json!({"players": ["ann", "bob"], "visibility": "unlisted"}));
    let game = ann.create(invitation.clone()).await;
    bob.ok("leave", json!({"game": game})).await;
    assert_eq!(ann.next("ended").await["aborted"], json!({"reason": "declined", "seat": 1}));
    assert_eq!(host.notices(&ann).await, ["declined"]);

    host.done("PUT", "/blocks/ann", &bob.token(), Value::Null).await;
    assert_eq!(each(&host.get_as("/blocks", &bob.token()).await.ok()["players"], "/name"), ["ann"]);
    ann.refused("create", invitation.clone(), "forbidden").await;
    ann.refused("join", json!({"game": bob.create(hex(5)).await}), "forbidden").await;
    host.done("DELETE", "/blocks/ann", &bob.token(), Value::Null).await;
    for _ in 1..30 {
        ann.create(invitation.clone()).await;
    }
    assert!(ann.refused("create", invitation, "rate_limited").await.contains("too often"));
}

#[tokio::test]
async fn a_wrong_arrangement_is_refused_with_its_cause() {
    let host = Host::new(&[]).await;
    let (ann, guest) = (host.member("ann").await, host.guest("gus").await);
    for (options, status, cause) in [
        (json!({"players": ["ann"]}), 400, "each of the 2 seats"),
        (json!({"players": ["ann", "ann"]}), 400, "two seats"),
        (json!({"players": ["ann", "nobody"]}), 404, "nobody here"),
        (json!({"players": ["ann", 7]}), 400, "registered name"),
        (json!({"players": ["ann", {"bot": 99}]}), 400, "level"),
        (json!({"players": ["ann", guest.id()], "rated": true}), 403, "gus is a guest"),
        (json!({"moves": ["a1"], "rated": true}), 400, "standard start"),
        (json!({"moves": ["a1", "a1"]}), 422, "at ply 1"),
        (json!({"moves": ["resign:0"]}), 422, "not a move"),
        (json!({"event": "two\nlines"}), 400, "one line"),
        (json!({"clock": {"initial": 0, "overtime": {"periods": 0, "seconds": 5}}}), 400, "`periods`"),
    ] {
        let answer = host.post("/games", &ann.token(), with(hex(5), options)).await;
        assert!(answer.status == status && answer.text.contains(cause), "{}", answer.text);
    }
}

#[tokio::test]
async fn the_creator_starts_six_seats_when_they_are_ready() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, mut cleo) =
        (host.member("ann").await, host.member("bob").await, host.guest("cleo").await);
    let players = json!([null, "bob", {"bot": 1}, {"bot": 1}, {"bot": 2}, {"bot": 1}]);
    let game = json!({"game": ann.create(json!({"rules": {"kind": "chexs", "players": 6}, "players": players, "start": "creator"})).await});
    cleo.follow("join", game.clone()).await;
    assert_eq!(ann.refused("start", json!({}), "bad_request").await, "seat 1 is still empty");
    assert_eq!(bob.follow("join", game.clone()).await["status"], "waiting");
    bob.refused("start", game, "forbidden").await;
    ann.ok("start", json!({})).await;
    assert_eq!(each(&cleo.next("started").await["state"]["seats"], "/name")[..2], ["cleo", "bob"]);
}

#[tokio::test]
async fn two_bots_play_a_game_of_hex_to_its_end() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    let game = ann.create(with(hex(4), json!({"players": [{"bot": 1}, {"bot": 2}]}))).await;
    eventually("it ends", async || {
        host.get(&format!("/games/{game}")).await.ok()["result"]["reason"] == "connection"
    })
    .await;
}

#[tokio::test]
async fn live_moves_make_no_notices_but_correspondence_ones_do_and_a_plan_stays_secret() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, _) = host.pair(with(hex(5), json!({"clock": {"initial": 600}}))).await;
    crate::socket::play_out(&mut ann, &mut bob, "a1 b2").await;
    bob.ok("resign", json!({})).await;
    assert_eq!((host.notices(&ann).await, host.notices(&bob).await), (vec![], vec![]));

    let game = ann.start_with(&mut [&mut bob], with(hex(5), DAILY())).await;
    bob.ok("plan", json!({"ply": 0, "lines": [["c3", "d4", "e5", "a2"]]})).await;
    assert!(ann.so_far("plan").await.is_empty() && !host.get("/export").await.text.contains("\"d4\""));
    ann.play("c3").await;
    assert_eq!(each(&json!(ann.so_far("moved").await), "/move"), ["c3", "d4"]);
    assert_eq!(
        (host.notices(&ann).await, host.notices(&bob).await),
        (["started", "your_turn", "your_turn"].map(String::from).into(), vec!["started".into()])
    );
    bob.follow("join", json!({"game": game})).await;
    assert_eq!(bob.next("plan").await["lines"], json!([["e5", "a2"]]));

    host.done("POST", "/inbox/read", &ann.token(), json!({"n": 2})).await;
    let inbox = host.get_as("/inbox?after=1", &ann.token()).await.ok();
    assert_eq!((each(&inbox["notices"], "/n"), &inbox["unread"]), (vec!["2".into(), "3".into()], &json!(1)));
}

#[tokio::test]
async fn seeks_on_the_same_terms_fill_a_table() {
    let host = Host::new(&[]).await;
    let three = json!({"rules": {"kind": "chexs", "players": 3}, "clock": {"initial": 300}});
    let (mut quitter, mut leaver, mut other) =
        (host.guest("quitter").await, host.guest("leaver").await, host.guest("other").await);
    quitter.refused("seek", with(hex(5), json!({"rated": true})), "forbidden").await;
    quitter.ok("seek", three.clone()).await;
    quitter.ok("unseek", json!({})).await;
    leaver.ok("seek", three.clone()).await;
    other.ok("seek", hex(5)).await;
    drop(leaver);
    eventually("one seek is left", async || {
        each(&host.get("/seeks").await.ok()["seeks"], "/rules/kind") == ["hex"]
    })
    .await;
    let mut seekers = [host.guest("a").await, host.guest("b").await, host.guest("c").await];
    for seeker in &mut seekers {
        seeker.ok("seek", three.clone()).await;
    }
    for seeker in &mut seekers {
        let notice = seeker.next("notice").await["notice"].take();
        let mut names = each(&seeker.follow("join", json!({"game": notice["game"]})).await["seats"], "/name");
        names.sort();
        assert_eq!((&notice["kind"], names.concat()), (&json!("started"), "abc".into()));
    }
}

#[tokio::test]
async fn an_engine_is_marked_wherever_it_shows_and_found_online() {
    let host = Host::new(&[]).await;
    let session = host.post("/players", "", json!({"name": "Deep Hex", "engine": true})).await.ok();
    let (_ann, _gus) = (host.member("ann").await, host.guest("gus").await);
    let names =
        async |query: &str| each(&host.get(&format!("/players?{query}")).await.ok()["players"], "/name");
    assert_eq!(names("online=true&engine=true").await, [""; 0]);
    let mut engine = host.hello(json!({"token": session["token"]})).await;
    assert_eq!(
        engine.follow("create", with(hex(5), json!({"rated": true}))).await["seats"][0]["engine"],
        true
    );
    for (query, found) in [
        ("online=true&engine=true", "Deep Hex"),
        ("", "ann,Deep Hex"),
        ("online=true", "gus,ann,Deep Hex"),
        ("name_contains=P%20h", "Deep Hex"),
        ("name_contains=%25%00", ""),
    ] {
        assert_eq!(names(query).await.join(","), found, "{query}");
    }
    let next = host.get("/players?limit=1").await.ok()["next"].take();
    assert_eq!(names(&format!("cursor={}", next.as_str().unwrap())).await, ["Deep Hex"]);
    assert_eq!(host.get("/players/deep%20hex").await.ok()["online"], true);
}
