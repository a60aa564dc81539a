//! `hexhall bridge` with `--stay`, and with the clocks and offers of a club.

use hexhall_client::Client;
use hexhall_protocol::{AbortReason, Clock, NewGame, Offer, Request, Rules, Status, Timestamp, Uuid};
use serde_json::json;

use crate::bridge::{logged, scripted};
use crate::fixture::{Fixture, game_for, play_at, until, until_over};
use crate::kit::{HEXHALL, Process, assert_has, soon, wait_until};

fn register(fixture: &Fixture, name: &str) {
    assert_has(&fixture.run(&format!("login {name} --register --engine")).exits_with(0), "--stay");
}

fn our_engine(fixture: &Fixture, arguments: &str) -> Process {
    Process::start(
        fixture.command(&format!("bridge {arguments}")).args(["--", HEXHALL, "engine", "--level", "1"]),
    )
}

fn live(size: u8, players: &[&str]) -> NewGame {
    let mut game = game_for(Rules::hex(size), players);
    game.clock = Some(Clock::new_live(600, 5));
    game
}

async fn arrange(client: &mut Client, game: NewGame) -> Uuid {
    client.arrange(game).await.unwrap().summary.id
}

async fn play_out(client: &mut Client, game: Uuid) {
    while !client.state(game).unwrap().summary.status.is_over() {
        if client.is_my_turn(game) {
            client.play(game, &client.legal_moves(game)[0]).await.unwrap();
        }
        soon(client.next()).await.unwrap();
    }
    assert_eq!(client.state(game).unwrap().summary.status, Status::Finished);
}

#[tokio::test(flavor = "multi_thread")]
async fn invitations_on_other_terms_are_declined_and_a_failure_costs_one_game() {
    let fixture = Fixture::start();
    register(&fixture, "Deep");
    let mut ann = fixture.member("ann").await;
    let players = ["Deep", "ann"];
    let early = arrange(&mut ann, game_for(Rules::chexs(2), &players)).await;
    let cases = "'boardsize 7') refuse 'too big';; 'boardsize 6') size=6; say;; genmove*) [ \"$size\" = 6 ] && exit 3; say resign;;";
    let mut bridge =
        scripted(&fixture, "--name Deep --stay --sizes 5-7,9 --speeds rapid --only unrated", cases);
    bridge.expect("Deep is online.");
    let mut rated = live(5, &players);
    rated.rated = true;
    let mut declined = vec![(early, "plays only Hex")];
    for (game, why) in [
        (live(8, &players), "not among --sizes"),
        (game_for(Rules::hex(5), &players), "not among --speeds"),
        (rated, "it is rated"),
        (live(7, &players), "cannot play on 7 by 7: too big"),
    ] {
        declined.push((arrange(&mut ann, game).await, why));
    }
    for (game, why) in declined {
        assert_eq!(until_over(&mut ann, game).await.summary.aborted.unwrap().reason, AbortReason::Declined);
        bridge.prints(why);
    }
    for (size, line) in [(6, "resigned the game: the engine stopped"), (9, "ann wins by resignation")] {
        let game = arrange(&mut ann, live(size, &players)).await;
        play_at(&mut ann, game, 1, "c3").await;
        bridge.expect(line);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn games_are_played_side_by_side_and_an_invitation_waits_for_room() {
    let fixture = Fixture::start();
    register(&fixture, "Deep");
    let mut ann = fixture.member("ann").await;
    let mut bridge = our_engine(&fixture, "--name Deep --stay --games 2");
    bridge.expect("online");
    let mut games = Vec::new();
    for size in [4, 5] {
        games.push(arrange(&mut ann, live(size, &["Deep", "ann"])).await);
        until(&mut ann, games[games.len() - 1], |state| state.moves.len() == 1).await;
    }
    let third = arrange(&mut ann, live(4, &["ann", "Deep"])).await;
    bridge.expect("waits for a game to end");
    let untimed = arrange(&mut ann, game_for(Rules::hex(3), &["ann", "Deep"])).await;
    play_out(&mut ann, untimed).await;
    assert_eq!(ann.state(third).unwrap().summary.status, Status::Waiting);
    play_out(&mut ann, games[1]).await;
    play_out(&mut ann, third).await;

    // A new bridge takes up the game that is left, and agrees to a rematch.
    bridge.kill();
    let mut bridge = our_engine(&fixture, "--name Deep --stay");
    play_out(&mut ann, games[0]).await;
    bridge.expect("wins by connection");
    let last = arrange(&mut ann, game_for(Rules::hex(3), &["ann", "Deep"])).await;
    play_out(&mut ann, last).await;
    ann.request(Request::new_offer(Some(games[0].to_string()), Offer::Rematch)).await.unwrap();
    let next = until(&mut ann, games[0], |state| state.next.is_some()).await.next.unwrap();
    ann.join(&next.to_string()).await.unwrap();
    play_out(&mut ann, next).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn two_engines_enter_a_tournament_and_play_all_its_games() {
    let fixture = Fixture::start();
    let ann = fixture.member("ann").await;
    let starts_at = Timestamp::now().after(std::time::Duration::from_secs(600));
    let settings = json!({"name": "Cup", "format": "round_robin", "rules": {"kind": "hex", "size": 4},
        "clock": {"initial": 0, "overtime": {"periods": 3, "seconds": 30}}, "games_per_pair": 2, "starts_at": starts_at});
    let id = fixture.post(&ann, "/tournaments", settings)["id"].as_str().unwrap().to_owned();
    let mut bridges = ["Deep", "Blue"].map(|name| {
        register(&fixture, name);
        our_engine(
            &fixture,
            &format!("--name {name} --stay --games 1 --tournament {}/#tournament={id}", fixture.url),
        )
    });
    bridges.iter_mut().for_each(|bridge| _ = bridge.expect("Entered in Cup."));
    fixture.post(&ann, &format!("/tournaments/{id}/players"), json!({"bot": 1}));
    fixture.post(&ann, &format!("/tournaments/{id}/start"), json!({}));
    for bridge in &mut bridges {
        bridge.expect("Cup: finished, in place ");
        assert_eq!(bridge.output().matches("Seated").count(), 4);
    }
    let unknown = format!("--name Deep --stay --tournament {}", Uuid::nil());
    assert_has(&our_engine(&fixture, &unknown).exits_with(1), "cannot enter tournament");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_opening_and_the_swap_can_be_left_to_the_engine() {
    let fixture = Fixture::start();
    let mut ann = fixture.client("ann").await;
    let cases = "genmove*) [ $n = 1 ] && say c3 || say resign;;";
    for (arguments, moves) in [("--engine-opens", ["c3", "a1"]), ("--engine-swaps --seat 1", ["d2", "c3"])] {
        let mut bridge = scripted(&fixture, &format!("--size 5 {arguments}"), cases);
        let game = ann.join(&bridge.word_after("seated in game ")).await.unwrap().summary.id;
        match moves[0] {
            "c3" => play_at(&mut ann, game, 1, "a1").await,
            first => {
                play_at(&mut ann, game, 0, first).await;
                play_at(&mut ann, game, 2, "a1").await;
            }
        }
        assert_eq!(until_over(&mut ann, game).await.moves[..2], moves);
        bridge.exits_with(0);
        let log =
            logged(&fixture, &["param_game", "genmove"]).replace("param_game allow_", "").replace(" w", " b");
        assert_eq!(log, "swap 0; swap 1; genmove b; swap 0; genmove b");
        std::fs::remove_file(fixture.folder.path("gtp.log")).unwrap();
    }

    // Ours swaps a strong stone, and after a swap of sides does not try again.
    let mut bridge = our_engine(&fixture, "--size 7 --seat 1 --swap sides --engine-swaps");
    let game = ann.join(&bridge.word_after("seated in game ")).await.unwrap().summary.id;
    play_at(&mut ann, game, 0, "d4").await;
    assert_eq!(until(&mut ann, game, |state| state.moves.len() == 2).await.moves[1], "swap");
    play_out(&mut ann, game).await;
    assert!(!bridge.exits_with(0).contains("built-in"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_engine_is_given_one_period_of_byo_yomi_and_waits_out_a_pause() {
    let fixture = Fixture::start();
    let mut ann = fixture.client("ann").await;
    let cases = "genmove*) until [ -e go ]; do sleep 0.05; done; say c3;;";
    let mut bridge =
        scripted(&fixture, "--size 5 --swap none --clock 0 --overtime 5x600s --move-time 9999", cases);
    let game = ann.join(&bridge.word_after("seated in game ")).await.unwrap().summary.id;
    let asked = |times| {
        fixture.folder.path("gtp.log").exists()
            && logged(&fixture, &["genmove"]).matches("genmove").count() == times
    };
    wait_until("the engine thinks", || asked(1));
    let settings = logged(&fixture, &["time_settings"]);
    let seconds: u32 = settings.split(' ').nth(2).unwrap().parse().unwrap();
    assert!((400..=450).contains(&seconds), "{settings}");

    ann.request(Request::new_offer(None, Offer::Pause)).await.unwrap();
    bridge.expect("The game is paused.");
    std::fs::write(fixture.folder.path("go"), "").unwrap();
    ann.request(Request::new_offer(None, Offer::Resume)).await.unwrap();
    assert_eq!(until(&mut ann, game, |state| !state.moves.is_empty()).await.moves, ["c3"]);
}
