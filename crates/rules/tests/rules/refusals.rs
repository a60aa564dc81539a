//! What players are told about illegal moves and bad setups.

use hexhall_rules::{Game, Rules};
use serde_json::{Value, json};

use crate::{game, play};

/// Plays all but the last move, which must be refused with this reason and change nothing.
#[track_caller]
fn refused(rules: &Value, moves: &str, reason: &str) {
    let mut game = game(rules.clone());
    let moves: Vec<_> = moves.split(' ').collect();
    let (last, earlier) = moves.split_last().unwrap();
    earlier.iter().for_each(|text| play(&mut game, text));
    let before = (game.position(), game.turn());
    let refusal = game.parse(last).and_then(|mv| game.play(mv)).expect_err(last);
    assert_eq!(refusal.to_string(), reason, "{moves:?}");
    assert_eq!((game.position(), game.turn()), before);
}

/// An army from its owner and pieces, written like `Kf1 Pe3`.
fn army(owner: impl Into<Value>, pieces: &str) -> Value {
    let pieces: Value = pieces.split_whitespace().map(|piece| (&piece[1..], &piece[..1])).collect();
    json!({"owner": owner.into(), "pieces": pieces})
}

fn with(mut object: Value, field: &str, value: Value) -> Value {
    object[field] = value;
    object
}

fn setup(armies: &[Value]) -> Value {
    json!({"kind": "chexs", "setup": {"armies": armies}})
}

#[test]
fn hex_moves() {
    let usual = json!({"kind": "hex", "size": 5});
    for (moves, reason) in [
        ("c3 C3", "c3 is taken"),
        ("a3 swap c1", "c1 is taken"),
        ("f1", "f1 is off the board, which runs from a1 to e5"),
        ("a6", "a6 is off the board, which runs from a1 to e5"),
        ("3c", r#""3c" is not a move: name a cell from a1 to e5"#),
        ("", r#""" is not a move: name a cell from a1 to e5"#),
        ("\u{1b}[2J", r#""\u{1b}[2j" is not a move: name a cell from a1 to e5"#),
        (&"a".repeat(99), r#""aaaaaaaaaaaaaaaa..." is too long to be a move"#),
        ("swap", "only the second move of a game may be a swap"),
        ("a1 swap swap", "only the second move of a game may be a swap"),
        ("pass", "this game does not allow passing"),
        ("resign", r#""resign" is not a move: a departure names its seat, resign:0 to resign:1"#),
        ("timeout:2", r#""timeout:2" is not a move: a departure names its seat, timeout:0 to timeout:1"#),
        ("resign:1 a1", "the game is over"),
    ] {
        refused(&usual, moves, reason);
    }
    refused(&json!({"kind": "hex", "size": 1}), "a1 swap", "the game is over");
    refused(&json!({"kind": "hex", "swap": "none"}), "a1 swap", "this game has no swap rule");
    refused(&json!({"kind": "hex", "pass": true}), "a1 pass pass", "you cannot pass straight after a pass");
    refused(&json!({"kind": "hex", "pass": true}), "pass swap", "there is no stone to swap");
}

#[test]
fn chexs_moves_from_the_starting_array() {
    for (moves, reason) in [
        ("Nf5", r#""nf5" is not a move: write two cells, like e2f5, or a5a6q to promote"#),
        ("f4f5k", r#""f4f5k" is not a move: write two cells, like e2f5, or a5a6q to promote"#),
        ("j1j2", r#"this board has no cell "j1""#),
        ("f4f12", r#"this board has no cell "f12""#),
        ("f6f7", "there is no piece on f6"),
        ("a6a5", "the black king on a6 is not yours"),
        ("e2e4", "a knight cannot move from e2 to e4"),
        ("f4f7", "a pawn cannot move from f4 to f7"),
        ("f4f4", "the pawn is already on f4"),
        ("d1d4", "the piece on d2 is in the way"),
        ("f3f5", "the piece on f4 is in the way"),
        ("f1f2", "your own queen is on f2"),
        ("f4g4", "a pawn moves to the side only to capture, and g4 is empty"),
        ("e2f5q", "only a pawn can promote"),
        ("f4f5q", "a pawn promotes only on a cell with none in front of it, and f5 is not one"),
        ("resign:1 timeout:1", "seat 1 is not in the game"),
    ] {
        refused(&json!({"kind": "chexs", "players": 3}), moves, reason);
    }
}

#[test]
fn chexs_moves_from_setups() {
    for (white, black, text, reason) in [
        ("Kf1 Pe3", "Kf11", "e3e5", "only a pawn that has never moved may step two cells"),
        ("Kf1 Pe3", "Kf11 Ne4", "e3e4", "a pawn cannot capture straight ahead"),
        ("Kf1 Pe3", "Kf11", "f1g2", "a king cannot move from f1 to g2"),
        ("Kf1 Rf5", "Kf11", "f5f11", "a king is never captured"),
        ("Kf1 Nf3", "Kf11 Rf9", "f3g5", "that would put your white king in check"),
        ("Kf1 Pc1", "Kf11 Rf9", "c1c2", "that would leave your white king in check"),
        ("Kf1", "Kf11 Rf9", "f1f2", "that would leave your white king in check"),
        ("Kf1 Pa5", "Kf11", "a5a6", "the pawn must promote on a6: add q, r, b or n to the move"),
        ("Kf1 Pa6 Qe1 Rg1 Rh1", "Kf11", "a6a6", "the pawn must promote on a6: add b or n to the move"),
        (
            "Kf1 Pa5 Qe1",
            "Kf11",
            "a5a6q",
            "your white army has not lost a queen, so the pawn cannot become one",
        ),
        (
            "Kf1 Pa6 Qf2 Rd1 Rh1 Be1 Bg1 Ne2 Ng2",
            "Kf11",
            "a6a6",
            "your white army has lost nothing for the pawn to become",
        ),
    ] {
        refused(&setup(&[army(0, white), army(1, black)]), text, reason);
    }
    let forked = [army(0, "Kf1 Pc1"), army(1, "Ka6 Rf6"), army(0, "Kf11")];
    refused(&setup(&forked), "c1c2", "that would leave your white and red kings in check");
    let contested = with(army(0, "Kf11 Pl6"), "contested", json!(true));
    let contest = [army(0, "Kf1 Rf6"), army(1, "Ka1 Rb7"), contested];
    refused(&setup(&contest), "l6k6", "your red army is contested, so it moves only to free its king");
}

#[test]
fn a_move_belongs_to_its_board() {
    let games = [Rules::hex(11), Rules::chexs(2), Rules::chexs(6)].map(|rules| Game::new(&rules).unwrap());
    for (source, target) in [(0, 1), (1, 0), (1, 2), (2, 1)] {
        let mv = games[source].legal()[0];
        assert_eq!(
            games[target].check(mv).unwrap_err().to_string(),
            format!("{mv} is a move on another board")
        );
    }
}

#[test]
fn a_stopped_game_takes_no_moves() {
    let mut game = Game::new(&Rules::chexs(2)).unwrap();
    let mv = game.legal()[0];
    game.stop();
    assert_eq!(game.play(mv).unwrap_err().to_string(), "the game is over");
    assert_eq!((game.turn(), game.legal(), game.outcome()), (None, vec![], None));
}

#[test]
fn bad_rules_and_setups() {
    let against_a_king = |white| setup(&[white, army(1, "Kf11")]);
    let kings = [army(0, "Kf1"), army(1, "Kf11")];
    let whole = [
        (json!({"kind": "hex", "size": 0}), "a Hex board has 1 to 53 cells a side, not 0"),
        (json!({"kind": "hex", "size": 54}), "a Hex board has 1 to 53 cells a side, not 54"),
        (json!({"kind": "chexs", "players": 1}), "Chexs is for 2 to 6 players, not 1"),
        (json!({"kind": "chexs", "players": 7}), "Chexs is for 2 to 6 players, not 7"),
        (with(setup(&kings), "players", json!(3)), "players is 3, but the setup has 2 armies"),
        (setup(&kings[..1]), "a setup has 2 to 6 armies, not 1"),
        (setup(&vec![army(0, "Kf1"); 258]), "a setup has 2 to 6 armies, not 258"),
        (setup(&[army((), "Pf1"), army((), "")]), "no army has an owner"),
        (against_a_king(army(0, "Kf1 PF11")), "army 1 (black): two pieces stand on f11"),
        (
            json!({"kind": "chexs", "setup": {"turn": 2, "armies": kings}}),
            "turn has seat 2, but the seats are 0 to 1",
        ),
    ];
    let white = |field, value| with(army(0, "Kf1 Pf5 Pa2"), field, value);
    let of_white = [
        (army(2, "Kf1"), "owner has seat 2, but the seats are 0 to 1"),
        (army(0, "Qf1"), "an army with an owner has one king, not 0"),
        (army(0, "Kf1 Kf2"), "an army with an owner has one king, not 2"),
        (army((), "Kf1"), "an army with no owner is abandoned, and has no king"),
        (army(0, "Ki17"), r#"the board for 2 armies has no cell "i17""#),
        (white("checked_by", json!([1, 9])), "checked_by has seat 9, but the seats are 0 to 1"),
        (white("unmoved", json!(["f1"])), "unmoved has f1, where this army has no pawn"),
        (white("unmoved", json!(["f5"])), "unmoved has f5, where no pawn of this army starts"),
        (white("double_stepped", json!("f6")), "double_stepped has f6, where this army has no pawn"),
        (white("double_stepped", json!("a2")), "double_stepped has a2, where no double step lands"),
        (
            with(army((), "Pf5"), "double_stepped", json!("f5")),
            "double_stepped must be null, as an abandoned pawn cannot be taken en passant",
        ),
    ];
    let of_white = of_white.map(|(army, fault)| (against_a_king(army), format!("army 0 (white): {fault}")));
    for (rules, fault) in whole.map(|(rules, fault)| (rules, fault.to_owned())).into_iter().chain(of_white) {
        let refusal = Game::new(&serde_json::from_value(rules).unwrap()).expect_err(&fault);
        assert_eq!(refusal.to_string(), fault);
    }
}

#[test]
fn misshapen_json() {
    let chexs = |army: &str| format!(r#"{{"kind": "chexs", "setup": {{"armies": [{army}]}}}}"#);
    for (text, fault) in [
        (r#"{"kind": "go"}"#.into(), "unknown variant `go`"),
        (r#"{"kind": "hex", "players": 2}"#.into(), "unknown field `players`"),
        (r#"{"kind": "chexs", "size": 9}"#.into(), "unknown field `size`"),
        (chexs(r#"{"pieces": {}}"#), "missing field `owner`"),
        (chexs(r#"{"owner": 0, "pieces": {"f1": "X"}}"#), "unknown variant `X`"),
        (chexs(r#"{"owner": 0, "pieces": {}, "moved": []}"#), "unknown field `moved`"),
    ] {
        let error = serde_json::from_str::<Rules>(&text).expect_err(&text).to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}
