//! `hexhall bridge`, with our own engine and with shell scripts that misbehave.

use hexhall_client::Client;
use hexhall_protocol::{Offer, Request, Rules, Seat, State, Status};
use hexhall_rules::Reason;

use crate::fixture::{Fixture, play_at, until, until_over};
use crate::kit::{HEXHALL, Process, assert_has};

/// Starts the bridge on a script that logs every command, and accepts those that `cases` do not match.
/// In `cases`, `say` answers, `refuse` rejects, and `$n` counts this process's `genmove`s.
pub fn scripted(fixture: &Fixture, arguments: &str, cases: &str) -> Process {
    let script = format!(
        r#"say() {{ printf '= %s\n\n' "$1"; }}; refuse() {{ printf '? %s\n\n' "$1"; }}; n=0
        while read -r line; do
            echo "$line" >> gtp.log
            case $line in genmove*) n=$((n + 1));; esac
            case $line in {cases} quit) say; exit;; *) say;; esac
        done"#
    );
    Process::start(fixture.command(&format!("bridge {arguments} -- sh -c")).arg(script))
}

/// The commands that the scripts got, among those that start with one of `kinds`.
pub fn logged(fixture: &Fixture, kinds: &[&str]) -> String {
    let log = std::fs::read_to_string(fixture.folder.path("gtp.log")).unwrap();
    log.lines().filter(|line| kinds.iter().any(|kind| line.starts_with(kind))).collect::<Vec<_>>().join("; ")
}

async fn join(fixture: &Fixture, bridge: &mut Process) -> (Client, State) {
    let mut ann = fixture.client("ann").await;
    let state = ann.join(&bridge.word_after("seated in game ")).await.unwrap();
    (ann, state)
}

#[test]
fn two_of_our_engines_play_a_game_under_each_swap_rule() {
    let fixture = Fixture::start();
    for swap in ["pieces", "sides", "none"] {
        let bridge = |arguments: &str| {
            Process::start(
                fixture.command(arguments).args(["--", HEXHALL, "engine", "--level", "1", "--swap"]),
            )
        };
        let mut first = bridge(&format!("bridge --size 5 --swap {swap} --clock 5+1"));
        let mut second = bridge(&format!("bridge {} --name Second", first.word_after("Invite link: ")));
        let (first, second) = (first.exits_with(0), second.exits_with(0));
        assert_has(&first, "Hexhall is seated");
        assert_has(&second, "wins by connection");
        assert!(!format!("{first}{second}").contains("Restarting"), "{first}{second}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bridge_swaps_a_strong_opening_and_shows_the_engine_only_real_stones() {
    for (swap, expected) in [
        ("pieces", "clear_board; play w b4; play b a1; genmove w"),
        ("sides", "clear_board; play b d2; play w a1; genmove b"),
    ] {
        let fixture = Fixture::start();
        let mut bridge =
            scripted(&fixture, &format!("--size 5 --seat 1 --swap {swap}"), "genmove*) say resign;;");
        let (mut ann, state) = join(&fixture, &mut bridge).await;
        play_at(&mut ann, state.summary.id, 0, "d2").await;
        play_at(&mut ann, state.summary.id, 2, "a1").await;
        assert_has(&bridge.exits_with(0), "ann wins by resignation");
        assert_eq!(until_over(&mut ann, state.summary.id).await.moves, ["d2", "swap", "a1"]);
        assert_eq!(logged(&fixture, &["clear_board", "play", "genmove"]), expected);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_engine_like_mohex_gets_its_own_time_limit_and_a_fresh_board_after_its_swap_and_a_takeback() {
    let fixture = Fixture::start();
    let cases = r"name) printf 'Loading...\r\n= MoHex\r\n\r\n';; time_*|play*swap*|play*pass) refuse 'unknown command';;
        genmove*) case $n in 1) say swap-pieces;; 2) say C3;; 3) say d4;; *) say resign;; esac;;";
    let mut bridge = scripted(&fixture, "--size 5 --seat 1 --clock 60 --move-time 3", cases);
    let (mut ann, state) = join(&fixture, &mut bridge).await;
    let game = state.summary.id;
    play_at(&mut ann, game, 0, "b1").await;
    play_at(&mut ann, game, 2, "e1").await;
    until(&mut ann, game, |state| state.moves.len() == 4).await;
    ann.request(Request::new_offer(None, Offer::Takeback)).await.unwrap();
    play_at(&mut ann, game, 2, "e2").await;
    play_at(&mut ann, game, 4, "e3").await;

    assert_has(&bridge.exits_with(0), "MoHex plays swap");
    assert_eq!(until_over(&mut ann, game).await.moves, ["b1", "swap", "e2", "d4", "e3"]);
    assert_eq!(
        logged(&fixture, &["clear_board", "play"]),
        "clear_board; play b b1; clear_board; play w a2; play b e1; clear_board; play w a2; play b e2; play b e3"
    );
    assert_has(&logged(&fixture, &["param"]), "param_game allow_swap 0; param_mohex max_time 2.0");
}

#[test]
fn an_engine_that_only_passes_still_finishes_its_game() {
    let fixture = Fixture::start();
    let output = scripted(&fixture, "--size 3 --bot 1", "genmove*) say pass;;").exits_with(0);
    assert_has(&output, "does not allow passing; the built-in bot makes this move");
    assert_has(&output, "wins by connection");
    assert_has(&logged(&fixture, &["time_"]), "time_settings 0 5 1; time_left ");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_engine_that_keeps_failing_resigns_and_says_why() {
    let fixture = Fixture::start();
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
        let mut bridge = scripted(&fixture, &arguments, cases);
        let (mut ann, state) = join(&fixture, &mut bridge).await;
        play_at(&mut ann, state.summary.id, 0, "c3").await;
        let output = bridge.exits_with(1);
        for part in [cause, "Restarting the engine", "resigned the game"] {
            assert_has(&output, part);
        }
        assert!(!output.contains('\x1b'));
        let result = until_over(&mut ann, state.summary.id).await.summary.result.unwrap();
        assert_eq!((result.winner, result.reason), (Some(Seat(0)), Reason::Resignation));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_crash_costs_only_a_restart() {
    let fixture = Fixture::start();
    let cases = "genmove*) [ -e crashed ] || { touch crashed; exit 1; }; say a$n;;";
    let mut bridge = scripted(&fixture, "--size 2 --swap none", cases);
    let (mut ann, state) = join(&fixture, &mut bridge).await;
    play_at(&mut ann, state.summary.id, 1, "b2").await;
    assert_has(&bridge.exits_with(0), "Engine wins by connection");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bridge_answers_offers_and_stops_while_its_engine_thinks() {
    let fixture = Fixture::start();
    let mut bridge = scripted(&fixture, "--swap none --timeout 600", "genmove*) ;;");
    let (mut ann, state) = join(&fixture, &mut bridge).await;
    ann.request(Request::new_offer(None, Offer::Abort)).await.unwrap();
    assert_eq!(until_over(&mut ann, state.summary.id).await.summary.status, Status::Aborted);
    assert_has(&bridge.exits_with(0), "The game was aborted.");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_engine_that_cannot_play_takes_no_seat() {
    let fixture = Fixture::start();
    let mut ann = fixture.client("ann").await;
    let hex = ann.create(Rules::hex(19)).await.unwrap().summary.code;
    let chexs = ann.create(Rules::chexs(2)).await.unwrap().summary.code;
    for (mut bridge, cause) in [
        (scripted(&fixture, &hex, "boardsize*) refuse 'too big';;"), "cannot play on 19 by 19"),
        (scripted(&fixture, &hex, "name) exit 2;;"), "exit status: 2"),
        (scripted(&fixture, &chexs, ""), "plays only Hex"),
        (
            fixture.run(&format!("bridge {hex} -- ./no-such-engine")),
            "cannot start the engine ./no-such-engine",
        ),
    ] {
        assert_has(&bridge.exits_with(1), cause);
    }
    for code in [hex, chexs] {
        assert_eq!(ann.watch(&code).await.unwrap().summary.seats[1], None);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_fork_of_katahex_gets_its_own_coordinates_whatever_its_banner() {
    for (cases, expected) in [
        ("name) say KataHex;; genmove*) [ $n = 1 ] && say D2 || say resign;;", "play b c3; play b a5"),
        (
            r"name) printf '==========\n= Hex =\n=-=-\n?!\n\n'; say KataGo;; 'play b a1') refuse 'Could not parse';;
              genmove*) [ $n = 1 ] && say J8 || say resign;;",
            "play b h6; play b f2",
        ),
    ] {
        let fixture = Fixture::start();
        let mut bridge = scripted(&fixture, "--size 5 --seat 1 --swap none", cases);
        let (mut ann, state) = join(&fixture, &mut bridge).await;
        play_at(&mut ann, state.summary.id, 0, "c3").await;
        play_at(&mut ann, state.summary.id, 2, "a5").await;
        assert_has(&bridge.exits_with(0), "ann wins by resignation");
        assert_eq!(until_over(&mut ann, state.summary.id).await.moves, ["c3", "d2", "a5"]);
        assert_eq!(logged(&fixture, &["play", "clear"]), format!("play b a1; clear_board; {expected}"));
    }
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn what_an_engine_starts_ends_with_it() {
    for is_stopped in [false, true] {
        let fixture = Fixture::start();
        let cases = "name) sleep 300 >/dev/null 2>&1 & echo $! >> children; say Script;;
            genmove*) [ -e crashed ] || { touch crashed; exit 1; }; say a1;;";
        let mut bridge = scripted(&fixture, "--size 2 --swap none", cases);
        let (mut ann, state) = join(&fixture, &mut bridge).await;
        until(&mut ann, state.summary.id, |state| state.moves.len() == 1).await;
        let children = std::fs::read_to_string(fixture.folder.path("children")).unwrap();
        let [first, second] = children.lines().collect::<Vec<_>>()[..] else { panic!("{children}") };
        let runs = |id| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| !line.is_empty());
        crate::kit::wait_until("only the replacement runs", || !runs(first) && runs(second));
        if is_stopped {
            bridge.signal(crate::kit::Signal::INT);
        } else {
            ann.request(Request::new_resign(None)).await.unwrap();
        }
        bridge.exits_with(is_stopped.into());
        crate::kit::wait_until("the replacement has ended", || !runs(second));
    }
}
