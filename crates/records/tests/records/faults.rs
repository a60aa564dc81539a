//! What is refused, and how it is explained.

use hexhall_records::{MAX_BYTES, MAX_COMMENT_BYTES, MAX_MOVES, MAX_NESTING, MAX_VARIATIONS};

use crate::dialects::{HEXGUI, JSON, PGN, SAMPLES};
use crate::{check_refused, gists, one, read};

#[track_caller]
fn refused(file: impl AsRef<str>, cause: &str) {
    check_refused(&[(file.as_ref(), cause)]);
}

#[test]
fn an_error_names_the_game_the_move_and_the_cause_and_spares_the_other_games() {
    for (bad, error) in [
        ("(;GM[11];B[a1];W[a1])", "move 2: a1 is taken"),
        ("(;GM[11];B[a1];B[b1])", "move 2: Red plays b1 out of turn"),
        ("(;GM[11]SZ[5];B[f1])", "move 1: f1 is off the board"),
        ("https://hexworld.org/board/#5,a1b2:s", "move 3: only the second move of a game may be a swap"),
        ("trmph.com/hex/board#5,a1b2b2", "move 3: b2 is taken"),
        ("a1 b2 c3x", "move 3: `c3x` is not a Hex move"),
        ("[Variant \"Chexs\"] [Players \"2\"] 1. f4f5 f4f6 *", "move 2: "),
        (r#"{"rules":{"kind":"hex"},"moves":["a1","pass"]}"#, "move 2: this game does not allow passing"),
    ] {
        let games = gists(format!("{HEXGUI}{bad}\n{HEXGUI}"));
        assert_eq!([&games[0], &games[2]], [SAMPLES[0].1; 2], "{games:?}");
        assert!(games[1].starts_with(&format!("game 2 (line 4), {error}")), "{games:?}");
        assert_eq!(games.len(), 3);
    }
}

#[test]
fn a_game_cut_anywhere_is_refused_and_spares_the_next() {
    for whole in [HEXGUI, SAMPLES[1].0, SAMPLES[2].0, PGN, JSON].map(str::trim_end) {
        for (cut, _) in whole.char_indices().skip(12) {
            let games = read(format!("{}\n{whole}", &whole[..cut]));
            assert!(games.len() == 2 && games[0].is_err(), "{}\nreads as {games:?}", &whole[..cut]);
            assert_eq!(games[1], Ok(one(whole)), "after {}", &whole[..cut]);
        }
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_never_guessed() {
    for (file, cause) in [
        ("", "no game found"),
        ("Dear Ann,\nno game today.", "no game found"),
        ("https://example.org/game/7", "never fetched"),
        ("PK\x03\x04\0\0\x08", "not a text file"),
        ("(;GM[11]SZ[7:9];B[a1])", "rectangle, 7 by 9"),
        ("hexworld.org/board/#7x9,a1", "rectangle, 7 by 9"),
        ("(;GM[11]SZ[54])", "1 to 53"),
        ("(;GM[1]SZ[19];B[pd])", "not Hex"),
        ("(;SZ[19];B[pd];W[dd])", "nothing shows that this is Hex"),
        ("(;GM[11]AB[a1];W[b2])", "a position to study"),
        ("(;GM[11];B[a1]W[b2])", "two moves"),
        ("(;GM[11];B[a1]);W[b2])", "goes on after its closing"),
        (";B[a1];W[b2])", "start is missing"),
        ("(;GM[11]SZ[5]SZ[7];B[a1])", "SZ is given twice"),
        ("(;GM[11];B[a1];W[resign];B[b2])", "goes on after a resignation"),
        ("(;GM[11]SZ[1];B[a1];W[a1])", "the game is over"),
        ("(;GM[11]SZ[1]RE[W+];B[a1])", "RE names the other"),
        ("(;GM[11]SZ[1];B[a1];B[resign])", "then resigns"),
        ("(;GM[11]RE[Draw];B[a1])", "no Hex result"),
        ("(;GM[11]RE[B+];B[a1];W[swap-sides];W[b2])", "either player"),
        ("HEXWORLD.ORG/BOARD/#5,A3:SD2", "pieces or of sides"),
        ("hexworld.org/board/#11,a1b2c\n3d4e5", "join the lines"),
        ("hexworld.org/board/", "no game after"),
        ("a1 m13", "unless a line such as `size 13`"),
        ("[Event \"Chess\"]\n1. e4 e5 2. Nf3 1-0", "not Chexs"),
        (&PGN.replace("1-3-2", "1-2-3"), "does not fit the moves"),
        (&PGN.replace("timeout", "mate"), "does not fit the moves"),
        (&PGN.replace("\n1-3-2", " *"), "but the moves end in"),
        (&JSON.replace("\"winner\":0", "\"winner\":1"), "`winner` does not fit"),
        (&JSON.replace("\"Zoë\"", "7"), "seats[0].name: invalid type"),
        (&JSON.replace(",null]", "]"), "`seats` has 1 entries"),
        (
            r#"{"rules":{"kind":"hex"},"moves":["a1"],"move_clocks_ms":[18446744073709551615]}"#,
            "move 1: the clock",
        ),
    ] {
        refused(file, cause);
    }
}

#[test]
fn nesting_has_a_limit_and_never_overflows_the_stack() {
    let nested = |depth| format!("(;GM[11];B[a1]{}{})", "(;C[]".repeat(depth), ")".repeat(depth));
    assert_eq!(gists(nested(MAX_NESTING)), ["11: a1"]);
    refused(nested(MAX_NESTING + 1), "nested more than 1000 deep");
    refused(nested(100_000), "nested more than 1000 deep");
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    refused(format!(r#"{{"rules":{{"kind":"hex","size":{deep}}},"moves":[]}}"#), "recursion limit");
    refused(format!("[Variant \"Chexs\"][Setup \"{deep}\"] *"), "Setup is no position");
}

#[test]
fn sizes_have_limits() {
    // Zeroed memory is not touched until it is read.
    let error = hexhall_records::read(&vec![0; MAX_BYTES + 1]).err().unwrap();
    assert!(error.to_string().contains("over 1024 MiB"));
    let many = |entry: &str| entry.repeat(MAX_MOVES + 2);
    for file in [
        format!("(;GM[11]{})", many(";B[a1]")),
        format!("hexworld.org/#11,{}", many("a1")),
        many("a1 "),
        many("a1"),
        format!("[Variant \"Chexs\"][Players \"2\"] {}*", many("f4f5 ")),
    ] {
        refused(file, "more than 20000 moves");
    }
    refused(format!(r#"{{"note":"{}"}}"#, "x".repeat(4 << 20)), "over 4 MiB");
    let long_name = one(format!("(;GM[11]PB[{}])", "é".repeat(500)));
    assert_eq!(long_name.names[0], Some("é".repeat(100)));
}

#[test]
fn notes_have_limits() {
    let variations = |count| format!("(;GM[11];B[a1](;W[b2]){})", "(;W[c3])".repeat(count));
    assert_eq!(one(variations(MAX_VARIATIONS)).notes.variations.len(), MAX_VARIATIONS);
    let comment = |bytes| "x".repeat(bytes);
    assert_eq!(one(format!("a1 {{{}}}", comment(MAX_COMMENT_BYTES))).notes.comments.len(), 1);

    let (long, chexs) = (comment(MAX_COMMENT_BYTES + 1), "[Variant \"Chexs\"][Players \"2\"] 1. f4f5");
    let json = |notes: String| format!(r#"{{"rules":{{"kind":"hex"}},"moves":["a1"],{notes}}}"#);
    let variation = r#"{"ply":0,"moves":["b2"]},"#.repeat(MAX_VARIATIONS);
    check_refused(&[
        (&variations(MAX_VARIATIONS + 1), "more than 1000 variations"),
        (&format!("{chexs} {} *", "(f4f6)".repeat(MAX_VARIATIONS + 1)), "more than 1000 variations"),
        (&format!("{chexs} {} *", "(".repeat(100_000)), "closing `)` is missing"),
        (&format!("1. a1 {}", "(1. b2) ".repeat(MAX_VARIATIONS + 1)), "more than 1000 variations"),
        (&json(format!(r#""variations":[{variation}{{}}]"#)), "more than 1000 variations"),
        (&format!("{chexs} ({}) *", "f4f6 ".repeat(MAX_MOVES + 1)), "variations have more than 20000 moves"),
        (&format!("(;GM[11];B[a1]C[{long}])"), "over 256 KiB"),
        (&format!("{chexs} {{{long}}} *"), "over 256 KiB"),
        (&format!("a1 # {long}"), "over 256 KiB"),
        (&json(format!(r#""info":{{"comment":"{long}"}}"#)), "over 256 KiB"),
        (&json(r#""variations":[{"parent":0,"ply":0,"moves":["b2"]}]"#.into()), "no earlier variation"),
    ]);
    assert_eq!(one(format!("(;GM[11]EV[{}])", comment(500))).notes.info.event, Some(comment(200)));
}

#[test]
fn a_setup_is_measured_before_it_is_read() {
    // These are no armies at all, so only a count that comes first can give this message.
    let setup = format!(r#"{{"armies":[{}0]}}"#, "0,".repeat(99_999));
    let tag = |setup: &str| format!("[Variant \"Chexs\"][Setup \"{}\"] *", setup.replace('"', "\\\""));
    check_refused(&[
        (&tag(&setup), "2 to 6 armies, not 100000"),
        (
            &format!(r#"{{"rules":{{"kind":"chexs","setup":{setup}}},"moves":[]}}"#),
            "2 to 6 armies, not 100000",
        ),
        (&tag(&format!(r#"{{"armies":[],"x":"{}"}}"#, "x".repeat(64 << 10))), "over 64 KiB"),
    ]);
}
