//! What a record says besides its moves.

use hexhall_protocol::Clock;
use hexhall_records::sgf;
use serde_json::{Value, json};

use crate::dialects::LITTLE_GOLEM;
use crate::games::exported;
use crate::lists::ANNOTATED;
use crate::one;

pub const STUDY: &str = "(;FF[4]GM[11]SZ[5]EV[Spring Cup]RO[3]PC[Town Hall]DT[2009-05-12]PB[Ann]PW[Bo]\
    ;B[a3]C[A modest start.](;W[c3];B[resign])(;W[swap-pieces]))";

/// The info, the comments and the variations.
fn notes(file: &str) -> Value {
    let notes = one(file).notes;
    json!([notes.info, notes.comments, notes.variations])
}

#[test]
fn sgf_keeps_its_event_comments_and_variations() {
    let expected = json!([
        {"event": "Spring Cup", "round": "3", "place": "Town Hall"},
        [{"ply": 0, "text": "A modest start."}],
        [{"ply": 1, "moves": ["swap"]}],
    ]);
    assert_eq!(notes(STUDY), expected);
    let written = sgf(&exported(&one(STUDY))).unwrap();
    assert!(written.contains("EV[Spring Cup]RO[3]PC[Town Hall]"), "{written}");
    assert!(written.ends_with(";B[a3]C[A modest start.](;W[c3])(;W[swap-pieces]))\n"), "{written}");
}

#[test]
fn variations_nest_and_may_go_on_after_the_last_move() {
    let file =
        "(;GM[11]GC[One]C[Two];B[a1](;W[b2](;B[resign]C[Early.])(;B[c3]))(;W[d4](;B[e5])(;B[f6]C[Or.])))";
    let variations = json!([
        {"ply": 1, "moves": ["b2", "c3"]},
        {"ply": 1, "moves": ["d4", "e5"]},
        {"parent": 1, "ply": 2, "moves": ["f6"], "comments": [{"ply": 2, "text": "Or."}]},
    ]);
    assert_eq!(notes(file), json!([{"comment": "One\nTwo"}, [{"ply": 1, "text": "Early."}], variations]));
}

#[test]
fn a_variation_that_cannot_be_played_is_kept_as_a_comment() {
    let comment = json!([{"ply": 1, "text": "Unplayable variation: a1 c3\nOops."}]);
    assert_eq!(notes("(;GM[11];B[a1](;W[b2])(;W[a1]C[Oops.];B[c3]))"), json!([{}, comment, []]));
}

#[test]
fn a_list_keeps_its_comments_and_variations() {
    let comments = json!([
        {"ply": 0, "text": "Modest,\nbut sound."}, {"ply": 1, "text": "too slow"}, {"ply": 3, "text": "at last"},
    ]);
    let info = json!({"event": "Spring Cup", "comment": "A short game."});
    assert_eq!(notes(ANNOTATED), json!([info, comments, [{"ply": 1, "moves": ["swap", "c3"]}]]));
}

#[test]
fn pgn_keeps_its_comments_and_variations() {
    let file = "[Variant \"Chexs\"][Players \"2\"][Event \"?\"][Site \"Oslo\"][Round \"2.1\"]\n\
        {First.} 1. f4f5 {[%clk 0:01:00] Good.} f8f7 (1... f8f6 ; Bold.\n) *";
    let variation = json!({"ply": 1, "moves": ["f8f6"], "comments": [{"ply": 1, "text": "Bold."}]});
    let info = json!({"round": "2.1", "place": "Oslo", "comment": "First."});
    assert_eq!(notes(file), json!([info, [{"ply": 0, "text": "Good."}], [variation]]));
    assert_eq!(one(file).moves[0].clock_ms, Some(60_000));
}

#[test]
fn little_golem_games_keep_the_event_and_number_that_tell_them_apart() {
    let game = |header| notes(&LITTLE_GOLEM.replace("SZ[5]", &format!("SZ[5]{header}")))[0].clone();
    assert_eq!(game("EV[hex.ch.1.1]GC[ game #17]"), json!({"event": "hex.ch.1.1", "number": "17"}));
    assert_eq!(game("EV[null]GC[game #18]"), json!({"number": "18"}));
}

#[test]
fn a_capped_clock_is_kept_and_one_that_hexhall_lacks_becomes_a_comment() {
    let game = |overtime| one(format!("(;GM[11]TM[300]OT[{overtime}];B[a1])"));
    for (overtime, cap) in
        [("fischer 5 capped 600", Some(600)), ("fischer 5 capped", Some(300)), ("fischer 5", None)]
    {
        assert_eq!(game(overtime).clock, Some(Clock::new_live(300, 5).capped(cap)));
    }
    let byo_yomi = game("5x10 byo-yomi");
    assert_eq!(byo_yomi.clock, None);
    assert_eq!(byo_yomi.notes.info.comment.unwrap(), "Time control: 300 seconds, 5x10 byo-yomi");
}

#[test]
fn a_date_is_read_as_people_write_it_and_never_guessed() {
    let game = |date| one(format!("(;GM[11]DT[{date}])"));
    for date in [
        "2009-05-13",
        "2009.5.13",
        "2009-05-13,14",
        "2009-05-13T23:59:00+09:00",
        "20090513",
        "2009年5月13日",
        "13 May 2009",
        "13th of May, 2009",
        "Wed May 13 19:30:00 2009",
        "13-may-2009",
        "13/5/2009",
        "05/13/2009",
    ] {
        assert_eq!(game(date).date, "2009-05-13".parse().ok(), "{date}");
    }
    for date in ["01/02/2024", "2009", "May 2009", "2009.??.??", "13/5/09", "2009-02-30"] {
        let record = game(date);
        assert_eq!((record.date, record.notes.info.comment), (None, Some(format!("Date: {date}"))));
    }
}
