//! The bots that the documentation offers.

use std::process::Command;

use hexhall_client::{Client, Identity};
use hexhall_protocol::{Request, Rules, Seat, State, Status};

use crate::fixture::{Fixture, game_for};
use crate::kit::{Process, assert_has, soon, wait_until};

#[path = "../../../client/examples/random_bot.rs"]
#[allow(dead_code, reason = "its main reads the command line")]
mod random_bot;

#[path = "../../../client/examples/member_bot.rs"]
#[allow(dead_code, reason = "its main reads the command line")]
mod member_bot;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples");
const KEY: &str = "open-sesame";

/// Plays seat 0 against a bot, and resigns a game that is still going after 30 moves.
async fn oppose(ann: &mut Client, game: &State) {
    let game = game.summary.id;
    while let Some(state) = ann.state(game).filter(|state| !state.summary.status.is_over()) {
        if ann.is_my_turn(game) && state.moves.len() >= 30 {
            let _ = ann.request(Request::new_resign(None)).await;
        } else if ann.is_my_turn(game) {
            ann.play_confirmed(game, &ann.legal_moves(game)[0]).await.unwrap();
        }
        soon(ann.next()).await.unwrap();
    }
    let state = ann.state(game).unwrap();
    assert_eq!((state.summary.status, ann.seat(game)), (Status::Finished, Some(Seat(0))));
    assert!(state.moves.len() >= 4, "{:?}", state.moves);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_rust_example_plays_both_games() {
    let fixture = Fixture::start();
    let mut ann = fixture.client("ann").await;
    for rules in [Rules::hex(5), Rules::chexs(2)] {
        let game = ann.create(rules).await.unwrap();
        let bot = soon(random_bot::play(&fixture.url, Some(&game.summary.code)));
        tokio::join!(bot, oppose(&mut ann, &game)).0.unwrap();
    }
}

/// A public server and a private one, each with the variables that an example needs to come in.
fn servers() -> [(Fixture, Vec<(&'static str, &'static str)>); 2] {
    [
        (Fixture::start(), vec![]),
        (Fixture::start_with(&format!("--access-key {KEY}")), vec![("HEXHALL_ACCESS_KEY", KEY)]),
    ]
}

#[tokio::test(flavor = "multi_thread")]
async fn the_member_example_takes_invitations_and_plays_a_tournament() {
    let fixture = Fixture::start();
    let (mut ann, token) = (fixture.member("ann").await, fixture.server.register("Random"));
    let early = ann.arrange(game_for(Rules::hex(5), &["ann", "Random"])).await.unwrap();
    let settings = serde_json::json!({"name": "Cup", "format": "round_robin", "rules": {"kind": "hex", "size": 3}, "games_per_pair": 2});
    let id = fixture.post(&ann, "/tournaments", settings)["id"].as_str().unwrap().parse().unwrap();
    let url = fixture.url.clone();
    let bot = tokio::spawn(async move { member_bot::stay(&url, &token, Some(id)).await });
    oppose(&mut ann, &early).await;
    let late = ann.arrange(game_for(Rules::chexs(2), &["ann", "Random"])).await.unwrap();
    oppose(&mut ann, &late).await;

    let path = format!("/tournaments/{id}");
    fixture.post(&ann, &format!("{path}/players"), serde_json::json!({"bot": 1}));
    fixture.post(&ann, &format!("{path}/start"), serde_json::json!({}));
    wait_until("it is finished", || fixture.server.get(&path)["status"] == "finished");
    let games = ann.tournament(id).await.unwrap().games;
    assert!(
        games.len() == 2
            && games.iter().all(|game| game.status == Status::Finished && game.no_shows.is_empty())
    );
    assert!(!bot.is_finished());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HEXHALL_TEST_PYTHON, a Python with the websockets package"]
async fn the_python_example_plays_both_games_as_one_guest_and_returns_from_a_game_that_is_over() {
    let python = std::env::var_os("HEXHALL_TEST_PYTHON").expect("set HEXHALL_TEST_PYTHON");
    for (fixture, variables) in servers() {
        let mut ann = Client::connect(&fixture.url, Identity::guest("ann").with_key(KEY)).await.unwrap();
        let start = |game: &State| {
            let mut command = Command::new(&python);
            command
                .arg(format!("{EXAMPLES}/bot.py"))
                .args([&fixture.url.replace("http", "ws"), &game.summary.code]);
            Process::start(command.current_dir(fixture.folder.path("")).envs(variables.clone()))
        };
        let mut rivals = Vec::new();
        for rules in [Rules::hex(5), Rules::chexs(2)] {
            let game = ann.create(rules).await.unwrap();
            let mut bot = start(&game);
            oppose(&mut ann, &game).await;
            assert_has(&bot.exits_with(0), "'winner': ");
            assert_has(&start(&game).exits_with(0), "'winner': ");
            rivals.push(ann.state(game.summary.id).unwrap().summary.seats[1].clone());
        }
        assert_eq!(rivals[0], rivals[1]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn the_javascript_example_plays_a_game() {
    for (fixture, variables) in servers() {
        let mut command = Command::new("node");
        command
            .args(["--experimental-websocket", &format!("{EXAMPLES}/client.mjs"), &fixture.url])
            .envs(variables);
        assert_has(&Process::start(&mut command).exits_with(0), "PB[Random]PW[Bot 1]");
    }
}
