//! `hexhall bridge`, with our own engine and with shell scripts that misbehave.

use hexhall_client::Client;
use hexhall_protocol::{Offer, Request, Rules, Seat, State, Status};
use hexhall_rules::Reason;

use crate::hall::{HEXHALL, Hall, Program, assert_has, play_at, until, until_over};

/// Starts the bridge on a script that logs every command, and accepts those that `cases` do not match.
/// In `cases`, `say` answers, `refuse` rejects, and `$n` counts this process's `genmove`s.
fn scripted(hall: &Hall, arguments: &str, cases: &str) -> Program {
    let script = format!(
        r#"say() {{ printf '= %s\n\n' "$1"; }}; refuse() {{ printf '? %s\n\n' "$1"; }}; n=0
        while read -r line; do
            echo "$line" >> gtp.log
            case $line in genmove*) n=$((n + 1));; esac
            case $line in {cases} quit) say; exit;; *) say;; esac
        done"#
    );
    Program::start(hall.command(&format!("bridge {arguments} -- sh -c")).arg(script))
}

/// The commands that the scripts got, among those that start with one of `kinds`.
fn logged(hall: &Hall, kinds: &[&str]) -> String {
    let log = std::fs::read_to_string(hall.folder.path().join("gtp.log")).unwrap();
    log.lines().filter(|line| kinds.iter().any(|kind| line.starts_with(kind))).collect::<Vec<_>>().join("; ")
}

async fn join(hall: &Hall, bridge: &mut Program) -> (Client, State) {
    let mut ann = hall.client("ann").await;
    let state = ann.join(&bridge.word_after("seated in game ").await).await.unwrap();
    (ann, state)
}

#[tokio::test]
async fn two_of_our_engines_play_a_game_under_each_swap_rule() {
    let hall = Hall::open().await;
    for swap in ["pieces", "sides", "none"] {
        let bridge = |arguments: &str| {
            Program::start(hall.command(arguments).args(["--", HEXHALL, "engine", "--level", "1", "--swap"]))
        };
        let mut first = bridge(&format!("bridge --size 5 --swap {swap} --clock 5+1"));
        let second = bridge(&format!("bridge {} --name Second", first.word_after("Invite link: ").await));
        let (first, second) = tokio::join!(first.exits_with(0), second.exits_with(0));
        assert_has(&first, "Hexhall is seated");
        assert_has(&second, "wins by connection");
        assert!(!format!("{first}{second}").contains("Restarting"), "{first}{second}");
    }
}

#[tokio::test]
async fn the_bridge_swaps_a_strong_opening_and_shows_the_engine_only_real_stones() {
    for (swap, expected) in [
        ("pieces", "clear_board; play w b4; play b a1; genmove w"),
        ("sides", "clear_board; play b d2; play w a1; genmove b"),
    ] {
        let hall = Hall::open().await;
        let mut bridge =
            scripted(&hall, &format!("--size 5 --seat 1 --swap {swap}"), "genmove*) say resign;;");
        let (mut ann, state) = join(&hall, &mut bridge).await;
        play_at(&mut ann, state.summary.id, 0, "d2").await;
        play_at(&mut ann, state.summary.id, 2, "a1").await;
        assert_has(&bridge.exits_with(0).await, "ann wins by resignation");
        assert_eq!(until_over(&mut ann, state.summary.id).await.moves, ["d2", "swap", "a1"]);
        assert_eq!(logged(&hall, &["clear_board", "play", "genmove"]), expected);
    }
}

#[tokio::test]
async fn an_engine_like_mohex_gets_its_own_time_limit_and_a_fresh_board_after_its_swap_and_a_takeback() {
    let hall = Hall::open().await;
    let cases = r"name) printf 'Loading...\r\n= MoHex\r\n\r\n';; time_*|play*swap*|play*pass) refuse 'unknown command';;
        genmove*) case $n in 1) say swap-pieces;; 2) say C3;; 3) say d4;; *) say resign;; esac;;";
    let mut bridge = scripted(&hall, "--size 5 --seat 1 --clock 60 --move-time 3", cases);
    let (mut ann, state) = join(&hall, &mut bridge).await;
    let game = state.summary.id;
    play_at(&mut ann, game, 0, "b1").await;
    play_at(&mut ann, game, 2, "e1").await;
    until(&mut ann, game, |state| state.moves.len() == 4).await;
    ann.request(Request::Offer { game: None, what: Offer::Takeback }).await.unwrap();
    play_at(&mut ann, game, 2, "e2").await;
    play_at(&mut ann, game, 4, "e3").await;

    assert_has(&bridge.exits_with(0).await, "MoHex plays swap");
    assert_eq!(until_over(&mut ann, game).await.moves, ["b1", "swap", "e2", "d4", "e3"]);
    assert_eq!(
        logged(&hall, &["clear_board", "play"]),
        "clear_board; play b b1; clear_board; play w a2; play b e1; clear_board; play w a2; play b e2; play b e3"
    );
    assert_has(&logged(&hall, &["param"]), "param_game allow_swap 0; param_mohex max_time 2.0");
}

#[tokio::test]
async fn an_engine_that_only_passes_still_finishes_its_game() {
    let hall = Hall::open().await;
    let output = scripted(&hall, "--size 3 --bot 1", "genmove*) say pass;;").exits_with(0).await;
    assert_has(&output, "does not allow passing; the built-in bot makes this move");
    assert_has(&output, "wins by connection");
    assert_has(&logged(&hall, &["time_"]), "time_settings 0 5 1; time_left ");
}

#[tokio::test]
async fn an_engine_that_keeps_failing_resigns_and_says_why() {
    let hall = Hall::open().await;
    for (cases, cause) in [
        ("genmove*) exit 3;;", "stopped (exit status: 3) before it answered `genmove w`"),
        ("genmove*) kill -9 $$;;", "SIGKILL"),
        ("genmove*) ;;", "did not answer `genmove w`"),
        ("genmove*) exec yes thinking;;", "`genmove w`"),
        ("genmove*) say c3;;", "`c3` is illegal: c3 is taken"),
        ("genmove*) say z9;;", "z9 is off the board"),
        ("genmove*) say resign:0;;", "`resign:0` is illegal"),
        (r"genmove*) printf '= \033[2J\n\n';;", "is not a move"),
        ("play*) refuse 'no thanks';;", "rejected `play b c3`: no thanks"),
    ] {
        let timeout = if cases == "genmove*) ;;" { 3 } else { 60 };
        let arguments = format!("--size 5 --seat 1 --swap none --move-time 1 --timeout {timeout}");
        let mut bridge = scripted(&hall, &arguments, cases);
        let (mut ann, state) = join(&hall, &mut bridge).await;
        play_at(&mut ann, state.summary.id, 0, "c3").await;
        let output = bridge.exits_with(1).await;
        for part in [cause, "Restarting the engine", "resigned the game"] {
            assert_has(&output, part);
        }
        assert!(!output.contains('\x1b'));
        let result = until_over(&mut ann, state.summary.id).await.summary.result.unwrap();
        assert_eq!((result.winner, result.reason), (Some(Seat(0)), Reason::Resignation));
    }
}

#[tokio::test]
async fn one_crash_costs_only_a_restart() {
    let hall = Hall::open().await;
    let cases = "genmove*) [ -e crashed ] || { touch crashed; exit 1; }; say a$n;;";
    let mut bridge = scripted(&hall, "--size 2 --swap none", cases);
    let (mut ann, state) = join(&hall, &mut bridge).await;
    play_at(&mut ann, state.summary.id, 1, "b2").await;
    assert_has(&bridge.exits_with(0).await, "Engine wins by connection");
}

#[tokio::test]
async fn the_bridge_answers_offers_and_stops_while_its_engine_thinks() {
    let hall = Hall::open().await;
    let mut bridge = scripted(&hall, "--swap none --timeout 600", "genmove*) ;;");
    let (mut ann, state) = join(&hall, &mut bridge).await;
    ann.request(Request::Offer { game: None, what: Offer::Abort }).await.unwrap();
    assert_eq!(until_over(&mut ann, state.summary.id).await.summary.status, Status::Aborted);
    assert_has(&bridge.exits_with(0).await, "The game was aborted.");
}

#[tokio::test]
async fn an_engine_that_cannot_play_takes_no_seat() {
    let hall = Hall::open().await;
    let mut ann = hall.client("ann").await;
    let hex = ann.create(Rules::hex(19)).await.unwrap().summary.code;
    let chexs = ann.create(Rules::chexs(2)).await.unwrap().summary.code;
    for (bridge, cause) in [
        (scripted(&hall, &hex, "boardsize*) refuse 'too big';;"), "cannot play on 19 by 19"),
        (scripted(&hall, &hex, "name) exit 2;;"), "exit status: 2"),
        (scripted(&hall, &chexs, ""), "plays only Hex"),
        (hall.run(&format!("bridge {hex} -- ./no-such-engine")), "cannot start the engine ./no-such-engine"),
    ] {
        assert_has(&bridge.exits_with(1).await, cause);
    }
    for code in [hex, chexs] {
        assert_eq!(ann.watch(&code).await.unwrap().summary.seats[1], None);
    }
}
