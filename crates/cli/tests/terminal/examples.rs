//! The bots that the documentation offers.

use hexhall_client::Client;
use hexhall_protocol::{Request, Rules, Seat, State, Status};

use crate::fixture::Fixture;
use crate::kit::{Process, assert_has, soon};

#[path = "../../../client/examples/random_bot.rs"]
#[allow(dead_code, reason = "its main reads the command line")]
mod random_bot;

const BOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/bot.py");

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

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs HEXHALL_TEST_PYTHON, a Python with the websockets package"]
async fn the_python_example_plays_both_games() {
    let python = std::env::var_os("HEXHALL_TEST_PYTHON").expect("set HEXHALL_TEST_PYTHON");
    let fixture = Fixture::start();
    let mut ann = fixture.client("ann").await;
    for rules in [Rules::hex(5), Rules::chexs(2)] {
        let game = ann.create(rules).await.unwrap();
        let mut bot = Process::start(std::process::Command::new(&python).args([
            BOT,
            &fixture.url.replace("http", "ws"),
            &game.summary.code,
        ]));
        oppose(&mut ann, &game).await;
        assert_has(&bot.exits_with(0), "'winner': ");
    }
}

#[test]
fn the_guide_shows_the_python_example_as_it_is() {
    assert!(include_str!("../../../../docs/write-a-bot.md").contains(&std::fs::read_to_string(BOT).unwrap()));
}
