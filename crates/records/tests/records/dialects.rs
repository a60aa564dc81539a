//! A sample of each dialect and quirk, with its right reading.

use hexhall_protocol::Clock;

use crate::{check, gist, gists, one};

const RESIGNED: &str = "5: a3 swap d2 => 0 resignation";

pub const HEXGUI: &str = "(;FF[4]GM[11]SZ[5]PB[Zoë]PW[Søren]\n;B[a3];W[swap-pieces]\n;B[d2];W[resign])\n";
pub const LITTLE_GOLEM: &str =
    "(;FF[4]PB[Zoë]PW[Søren]SZ[5]RE[B]SO[http://www.littlegolem.com];W[ac];B[swap];W[db];B[resign])\n";
pub const PLAYHEX: &str = "(;FF[4]CA[UTF-8]AP[PlayHex:0.0.0]GM[11]SZ[5]DT[2026-01-31]RE[B+Resign]TM[60]\
    OT[fischer 2 capped];B[a3]BL[60];W[swap-pieces]WL[58.5];B[d2])";
pub const HEXWORLD: &str = "https://hexworld.org/board/#5c1,a3:sd2:rw\n";
pub const TRMPH: &str = "http://trmph.com/hex/board#5,c1c1d2\n";
pub const LIST: &str = "size 5\n1. a3\n2. swap\n3. d2\n4. resign\n";
pub const PGN: &str = "[Variant \"Chexs\"]\n[Date \"2026.01.31\"]\n[Players \"3\"]\n[Seat0 \"Zoë\"]\n\
    [TimeControl \"60+2\"]\n[Result \"1-3-2\"]\n[Termination \"timeout\"]\n\n\
    1. f4f5 {[%clk 0:00:59.5]} resign:1\n1-3-2\n";
pub const JSON: &str = r#"{"rules":{"kind":"hex","size":5},"seats":[{"name":"Zoë"},null],"moves":["a3","swap","d2"],"result":{"reason":"resignation","winner":0,"ranks":[1,2]}}"#;

pub const SAMPLES: [(&str, &str); 8] = [
    (HEXGUI, RESIGNED),
    (LITTLE_GOLEM, RESIGNED),
    (PLAYHEX, RESIGNED),
    (HEXWORLD, RESIGNED),
    (TRMPH, "5: a3 swap d2"),
    (LIST, RESIGNED),
    (PGN, "chexs 3: f4f5 resign:1 => 0 timeout"),
    (JSON, RESIGNED),
];

#[test]
fn each_dialect_is_recognised_alone_and_among_the_others() {
    check(&SAMPLES);
    let file = SAMPLES.map(|(file, _)| file).join("\n");
    assert_eq!(gists(file), SAMPLES.map(|(_, expected)| expected));
}

#[test]
fn the_node_after_a_swap_tells_its_kind() {
    check(&[
        ("(;B[a3];W[swap-pieces];W[b4];B[resign])", "11 sides: a3 swap b4 => 0 resignation"),
        ("(;SZ[5];B[a3];W[SWAP];W[b4])", "5 sides: a3 swap b4"),
        ("(;SZ[5];B[a3];W[swap];B[a3])", "5: a3 swap a3"),
        ("(;GM[11]SZ[5];B[a3];W[swap-sides])", "5 sides: a3 swap"),
        ("(;AP[HexGui:0.9.GIT]GM[11];B[a3];W[swap-pieces])", "11 sides: a3 swap"),
        ("(;AP[HexGui:0.10.GIT]GM[11];B[a3];W[swap-pieces])", "11: a3 swap"),
    ]);
}

#[test]
fn sgf_quirks() {
    check(&[
        ("(;\nB[a1];\nBL[3]W[b2] (;B[c3](;W[d4])(;W[e5]))(;B[f6]))", "11: a1 b2 c3 d4"),
        ("(;GM[11]C[a \\] and ;B[a1\\] (;)];B[b2];W[pass];B[forfeit])", "11: b2 pass => 1 forfeit"),
        ("(;GaMe[11]SiZe[7:7];Black[g7])", "7: g7"),
        ("(;GM[11]SZ[53];B[ba53];W[AA1])", "53: ba53 aa1"),
        // twogtp: Red's stones connect, which after the swap are the second player's.
        (
            "(\n;GM[11]SZ[2]RE[W+]US[twogtp.py];B[a1];W[swap-pieces];W[b1];B[a2];W[resign])",
            "2 sides: a1 swap b1 a2 => 1 connection",
        ),
        ("(;GM[11]RE[W+Time];B[a1])", "11: a1 => 1 timeout"),
        ("(;GM[11]RE[B+Forfeit];B[a1])", "11: a1 => 0 forfeit"),
        ("(;GM[11]RE[B+];B[a1])", "11: a1 => 0 unknown"),
        ("(;GM[11]RE[Void];B[a1])", "11: a1"),
        ("(;GM[11]RE[?])", "11: "),
    ]);
}

#[test]
fn little_golem_names_are_unescaped_and_pb_moves_first() {
    for name in ["a;]", "[x] y", "back\\", "//\\\\//", "(;)"] {
        let record = one(LITTLE_GOLEM.replace("Zoë", name));
        assert_eq!(record.names, [Some(name.into()), Some("Søren".into())]);
        assert_eq!(gist(&record), RESIGNED);
    }
    check(&[("(;FF[4]PB[a]PW[b]SZ[13]RE[W]SO[https://www.littlegolem.net])", "13:  => 1 unknown")]);
}

#[test]
fn dates_and_clocks_are_kept() {
    for (file, left) in [(PLAYHEX, [Some(60_000), Some(58_500)]), (PGN, [Some(59_500), None])] {
        let record = one(file);
        assert_eq!(record.date, "2026-01-31".parse().ok());
        assert_eq!(record.clock, Some(Clock::new_live(60, 2).capped((file == PLAYHEX).then_some(60))));
        assert_eq!([record.moves[0].clock_ms, record.moves[1].clock_ms], left);
    }
    // benzene counts time used, and a date with its day first could be read two ways.
    let record = one("(;AP[Hex-benzene:0.1]GM[11]TM[60]DT[01/02/2024];B[a1]BL[3])");
    assert_eq!((record.moves[0].clock_ms, record.date), (None, None));
}

#[test]
fn link_quirks() {
    check(&[
        ("hexworld.org/board/#5r7c1,a3:Sb4,c2:fw", "5 sides: a3 swap b4 c2 => 1 forfeit"),
        ("See (https://hexworld.org/board/%2329x29%2Caa1%3Apb2).", "29: aa1 pass b2"),
        ("[InternetShortcut]\nURL=https://hexworld.org/board/#5,a3:rb", "5: a3 => 1 resignation"),
        ("http://www.trmph.com/hex/board#13,a1b2", "13: a1 b2"),
    ]);
}

#[test]
fn list_quirks() {
    check(&[
        ("a3 swap d2", "11: a3 swap d2"),
        ("1.a3, 2.swap-sides, 3.d2", "11 sides: a3 swap d2"),
        ("Final, 13x13\n\n1) m13 a1\n# a slip?\n2) b2 c3", "13: m13 a1 b2 c3"),
        ("size 5: a3 swap d2", "5: a3 swap d2"),
        ("5x5 a3 swap d2", "5: a3 swap d2"),
        ("5 by 5\na3 swap d2", "5: a3 swap d2"),
    ]);
}

#[test]
fn a_size_holds_for_the_lists_below_it() {
    let file = "size 13\n1. a1 2. b2\n\n1. c3 2. resign\nd4\nsize 9\ne5";
    assert_eq!(gists(file), ["13: a1 b2", "13: c3 => 0 resignation", "13: d4", "9: e5"]);
}

#[test]
fn both_swaps_count_as_one_opening() {
    let opening = |file| {
        let record = one(file);
        let moves: Vec<_> = record.moves.iter().map(|entry| entry.mv).collect();
        hexhall_records::opening(&record.rules, &moves, 3).map(|moves| moves.join(" "))
    };
    assert_eq!(opening("a3 swap d2 e5").as_deref(), Some("a3 swap d2"));
    assert_eq!(opening("a3 swap-sides b4 e5").as_deref(), Some("a3 swap d2"));
    assert_eq!(opening(PGN), None);
}

#[test]
fn set_up_stones_give_a_position_to_analyse() {
    for (nodes, expected) in [
        ("AB[c3][b4]AW[c2]PL[W];W[d2];B[b2]", Some("b4 c2 c3 d2 b2")),
        ("AW[a1][bb]", Some("pass a1 pass b2")),
        ("AB[a1]PL[B]", Some("a1 pass")),
        (";B[a1];W[b1];AE[a1];W[c1];B[resign]", Some("pass b1 pass c1")),
        ("AB[z9]", None),
    ] {
        let file = format!("(;GM[11]SZ[5]{nodes})");
        let error = hexhall_records::read(file.as_bytes()).unwrap().next().unwrap().unwrap_err();
        assert_eq!(error.position().map(|position| position.moves.join(" ")).as_deref(), expected, "{nodes}");
        assert_eq!(error.to_string().contains("opens on the analysis board"), expected.is_some());
    }
}
