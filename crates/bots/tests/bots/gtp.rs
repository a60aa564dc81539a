//! GTP sessions.

use hexhall_bots::gtp::{Args, run, serve};
use hexhall_rules::{Game, Rules};

use crate::{args, play};

fn answers(flags: &str, input: &[u8]) -> Vec<String> {
    let mut output = Vec::new();
    let level = if flags.contains("--level") { "" } else { "--level 1" };
    serve(&args(&format!("{level} --seed 1 {flags}")).unwrap(), input, &mut output).unwrap();
    String::from_utf8(output)
        .unwrap()
        .split_terminator("\n\n")
        .map(|answer| answer.trim_end().into())
        .collect()
}

/// Sends each command, and expects the answer beside it.
#[track_caller]
fn check(flags: &str, script: &[(&str, &str)]) {
    let (commands, expected): (Vec<_>, Vec<_>) = script.iter().copied().unzip();
    assert_eq!(answers(flags, commands.join("\n").as_bytes()), expected);
}

#[test]
fn a_session_as_hexgui_runs_it() {
    check(
        "",
        &[
            ("name", "= Hexhall"),
            ("version", concat!("= ", env!("CARGO_PKG_VERSION"))),
            (
                "hexgui-analyze_commands",
                "= string/Show Board/showboard\nplist/All Legal Moves/all_legal_moves\n\
                 pspairs/Chances/hexhall-chances %m\nvar/Best Line/hexhall-best-line %m\n\
                 string/Verdict/hexhall-verdict %m",
            ),
            ("boardsize 2 2", "="),
            ("clear_board", "="),
            ("play black a1", "="),
            ("play white b1", "="),
            ("showboard", "= \n     a   b\n 1   B   W\n   2   .   ."),
            ("final_score", "? cannot score"),
            ("genmove black", "= a2"),
            ("final_score", "= B+"),
            ("genmove white", "= resign"),
            // Stepping back over the resignation sends nothing, so this takes back a2.
            ("undo", "="),
            ("all_legal_moves", "= a2 b2"),
            ("reg_genmove white", "= a2"),
            ("all_legal_moves", "= a2 b2"),
            ("quit", "="),
        ],
    );
}

#[test]
fn swaps() {
    let opening = [("boardsize 3", "="), ("play b a3", "=")];
    let mirrored = ("all_legal_moves", "= a1 b1 a2 b2 c2 a3 b3 c3");
    let unchanged = ("all_legal_moves", "= a1 b1 c1 a2 b2 c2 b3 c3");
    check(
        "--swap",
        &[&opening[..], &[("genmove w", "= swap-pieces"), mirrored, ("undo", "="), unchanged]].concat(),
    );
    check("", &[&opening[..], &[("play w swap", "="), mirrored]].concat());
    // Under twogtp the same colour moves again, and the board stays.
    let again = [("play w swap-pieces", "="), ("play w a1", "="), ("undo", "="), unchanged];
    check("", &[&opening[..], &again, &[("play b a1", "="), ("undo", "="), mirrored]].concat());
    check("", &[&opening[..], &[("play w swap-sides", "="), unchanged]].concat());
    assert_ne!(answers("", b"play b f6\ngenmove w")[1], "= swap-pieces");
}

#[test]
fn it_plays_itself_to_a_result_that_the_rules_confirm() {
    let script =
        format!("boardsize 7\ntime_settings 600 0 0\n{}final_score", "genmove b\ngenmove w\n".repeat(26));
    let answers = answers("", script.as_bytes());
    let mut game = Game::new(&Rules::hex(7)).unwrap();
    answers[2..]
        .iter()
        .take_while(|&answer| answer != "= resign")
        .for_each(|answer| play(&mut game, &answer[2..]));
    let winner = game.outcome().unwrap().winner.unwrap();
    assert_eq!(answers.last().unwrap(), ["= B+", "= W+"][winner.index()]);
}

#[test]
fn level_6_swaps_by_search() {
    for (stone, swaps) in [("b3", true), ("b2", false)] {
        let answers =
            answers("--level 6 --swap", format!("boardsize 4\nplay b {stone}\ngenmove w").as_bytes());
        assert_eq!(answers[2] == "= swap-pieces", swaps, "{stone}");
    }
}

#[test]
fn level_6_wins_a_won_game_with_threads_and_pondering() {
    let script = format!("boardsize 5\n{}final_score", "genmove b\nshowboard\ngenmove w\n".repeat(13));
    assert_eq!(
        answers("--level 6 --time 3600 --threads 2 --ponder", script.as_bytes()).last().unwrap(),
        "= B+"
    );
}

#[test]
fn a_command_ends_the_pondering() {
    // Nothing is ever proved this early, and the memory would last for minutes.
    let answers = answers("--level 6 --time 0.001 --ponder", b"genmove b\nundo\nplay b f6");
    assert_eq!(answers[1..], ["=", "="]);
}

#[test]
fn analysis_shows_proofs_and_plays_nothing() {
    check(
        "",
        &[
            ("boardsize 2", "="),
            ("play b a1", "="),
            ("hexhall-verdict w", "= white wins: proved"),
            ("hexhall-chances w", "= a2 W"),
            ("hexhall-best-line b", "= a2"),
            ("hexhall-verdict b", "= black wins: proved"),
            ("all_legal_moves", "= b1 a2 b2"),
        ],
    );
}

#[test]
fn analysis_of_an_open_game_gives_percentages() {
    let answers = answers("--level 6 --time 0.05", b"play b f6\nhexhall-verdict w");
    assert!(answers[1].starts_with("= black leads: ") && answers[1].contains("% after "), "{answers:?}");
}

#[test]
fn the_flags_of_level_6_have_limits() {
    for flags in ["--time 0", "--time nan", "--time 3601", "--threads 0", "--threads 65"] {
        assert!(args::<Args>(&format!("--level 6 {flags}")).is_err(), "{flags}");
    }
    assert!(run(args("--ponder").unwrap()).unwrap_err().to_string().contains("need --level 6"));
}

#[test]
fn it_moves_with_no_time_left() {
    let answers = answers("", b"time_settings 0 5 1\ntime_left b 0 1\ngenmove b\ntime_left w 0\ngenmove w");
    play(&mut Game::new(&Rules::hex(11)).unwrap(), &format!("{} {}", &answers[2][2..], &answers[4][2..]));
}

#[test]
fn bad_commands_are_refused_and_the_session_goes_on() {
    check(
        "",
        &[
            ("7 frobnicate", "?7 unknown command"),
            ("boardsize 54", "? unacceptable size: a board has 1 to 53 cells a side"),
            ("boardsize 9 11", "? unacceptable size: the board must be square"),
            ("undo", "? cannot undo"),
            ("play b", "? syntax error: expected play COLOUR MOVE"),
            ("play green a1", "? syntax error: the colour is b or w"),
            ("play b l1", "? illegal move: not a cell of this board"),
            ("play w swap", "? illegal move: only the answer to the first stone may be a swap"),
            ("\n# a comment\n8\tPLAY B F6 # another\r", "=8"),
            ("play w f6", "? illegal move: f6 is taken"),
            ("time_left b -1 0", "? syntax error: a time is a number of seconds, 0 or more"),
            ("time_settings 1 1 x", "? syntax error: stones are a whole number, 0 or more"),
            (&"x".repeat(10_000), "? line too long"),
            ("protocol_version", "= 2"),
        ],
    );
    assert_eq!(answers("", b"\xff\xfe\nquit\nname\n"), ["? unknown command", "="]);
}

#[test]
fn every_listed_command_is_known() {
    for name in answers("", b"list_commands")[0][2..].lines() {
        let answers = answers("", format!("known_command {name}\n{name}").as_bytes());
        assert_eq!(answers[0], "= true");
        assert_ne!(answers[1], "? unknown command");
    }
}
