//! Lists of Hex moves as people type them and as engines log them.

use crate::{check, check_refused, gists, one};

const FOUR: &str = "11: a3 f6 d2 e5";

pub const ANNOTATED: &str = "Event: Spring Cup\nDate: 4 March 2025\nBlack: Ann\nWhite: Bo\n\n# A short game.\n\
    1. a3! {Modest,\nbut sound.} f6 (1... swap 2. c3) (too slow)\n2. d2?! e5 # at last\nBo wins on time\n";
pub const SIX: &str = "BoardSize: 3x3\nFirst: V\nSwap: 1\nMoves:\n  1. A2 (0 ms) Swap (26 ms)\n  \
    2. C1 (3216 ms) A2 (1461 ms)\n  3. C2 (12 ms) A1 (7 ms)\n  4. C3 (12 ms)\n";

#[test]
fn any_way_to_part_and_number_the_moves() {
    let files = [
        "a3f6d2e5",
        "a3-f6-d2-e5",
        "a3 - f6 -> d2 / e5",
        "[\"a3\", \"f6\", \"d2\", \"e5\"]",
        "* a3\n* f6\n* d2\n* e5",
        "a3\n\nf6\n\nd2\n\ne5",
        "1. a3 f6\n\n2. d2 e5",
        "1. a3-f6 2. d2-e5",
        "1.a3 1...f6 2.d2 2…e5",
        "1. a3\n1... f6\n2. d2\n2. ... e5",
        "1) a3 2) f6 3) d2 4) e5",
        "(1) a3 (2) f6 (3) d2 (4) e5",
        "0: a3\n1: f6\n2: d2\n3: e5",
        "1 a3 2 f6\n3 d2 4 e5",
        "1.\na3\nf6\n2.\nd2\ne5\n3.\n4.",
        "1. a3 f6 d2\n4. e5",
        "Move 1: a3\nMove 2: f6\nMove 3: d2\nMove 4: e5",
        "move,black,white\n1,a3,f6\n2,d2,e5",
        "| Move | Red | Blue |\n|---|---|---|\n| 1 | a3 | f6 |\n| 2 | d2 | e5 |",
    ];
    check(&files.map(|file| (file, FOUR)));
}

#[test]
fn labels_annotations_and_times() {
    let files = [
        "Moves: a3 f6 d2 e5",
        "B a3 W f6 B d2 W e5",
        "Black: a3\nWhite: f6\nBlack: d2\nWhite: e5",
        "R a3\nB f6\nR d2\nB e5",
        "1. Red a3\n1. Blue f6\n2. Red d2\n2. Blue e5",
        "[12:00:01] Black plays a3\n[12:00:09] White plays f6\nBlack plays d2\nWhite plays e5",
        "boardsize 11 11\n=\n\nplay b a3\n=\n\ngenmove w\n= F6\n\nplay b d2\n=\n\ngenmove w\n= E5\n",
        "1. a3! f6?? 2. d2!? $4 e5#",
        "1. a3 (0 ms) f6 (14099 ms)\n2. d2 12s e5 (1:02)",
        "a3 0.53\nf6 47%\nd2 [1m30s]\ne5 12 s",
        "a3 (the usual) f6 {better was c3} d2 e5 // g7 next",
    ];
    check(&files.map(|file| (file, FOUR)));
    assert_eq!(one("1. Ann: a3\n2. Bo: f6\n3. Ann plays d2").names, [Some("Ann".into()), Some("Bo".into())]);
    check(&[(SIX, "3: a2 swap c1 a2 c2 a1 c3 => 0 connection")]);
}

#[test]
fn any_kind_of_space_reads_the_same() {
    for file in [
        ANNOTATED,
        SIX,
        "size 5\n1. Black plays a3 12 s\n2. swap pieces\n1 - 0",
        "13 by 13\na3 m13\nRed wins by resignation",
    ] {
        let gist = |file: &str| {
            let game = one(file);
            (game.rules, game.names, game.date, game.moves, game.result)
        };
        for space in ["\u{a0}", "\u{202f}", "\t", "  "] {
            assert_eq!(gist(&file.replace(' ', space)), gist(file), "{space:?} in {file}");
        }
    }
}

#[test]
fn a_line_with_moves_is_no_title() {
    check(&[
        ("Ann vs Bo: 1. a3 f6\n2. d2 e5\n3. resign\n", "11: a3 f6 d2 e5 => 1 resignation"),
        ("Ann and Bo at the club on a wet Monday: a3 f6\nd2 e5", FOUR),
        ("Room B2, game 1: 1. a3 f6\n2. d2 e5", FOUR),
        ("Final (13x13): m13 a1", "13: m13 a1"),
        // Numbers, capitals or the board's size show that these are titles.
        ("The a3 opening\n1. a3 f6 2. d2 e5", FOUR),
        ("Room B2\na3 f6 d2 e5", FOUR),
        ("U12 final, 2nd day\nA3 F6 D2 E5", FOUR),
    ]);
    check_refused(&[
        ("Ann opened the game with a3\nf6 d2 e5", "(line 1): `a3` stands among other words"),
        ("a3 f6 d2\n\nand then he tried e5", "(line 3): `e5` stands among other words"),
        ("So the two of them began a3 f6 that day\nd2 e5", "(line 1), move 1: `So` is not a Hex move"),
        ("1. a3 f6\n2. dd ee", "(line 2), move 3: `dd` is not a Hex move"),
        ("a3 f6\nd2x", "(line 2), move 3: `d2x` is not a Hex move"),
        ("a3f6d2x", "is not a Hex move"),
        ("a3 b 3 d2", "`b` is not a Hex move"),
        ("1. (Add a stone to c3)\n2. (Add a stone to d4)", "in parentheses"),
    ]);
    assert_eq!(gists("a3 f6 hexworld.org/board/#5,a1"), ["11: a3 f6", "5: a1"]);
}

#[test]
fn numbers_and_labels_that_contradict_the_moves_are_refused_by_line() {
    check_refused(&[
        ("1. a3 f6\n2. d2\n3. g7 h8\n4. resign\n", "(line 2): there is 1 move under the number 2"),
        ("1. a3 f6\n2. d2 e5 c3\n3. g7 h8", "(line 2): there are 3 moves under the number 2"),
        ("1. a3\n2. d2 e5", "(line 2): there are 2 moves under the number 2"),
        ("1. a3 f6\n2. d2 e5\n4. g7 h8", "(line 3): the number 4 does not fit"),
        ("1. a3 f6 2. d2 e5 1. g7", "the number 1 does not fit"),
        ("1. a3 f6 d2\n2. c3 d4 e5", "(line 1): there are 3 moves"),
        ("Page 2\n\n3. g7 h8", "(line 3): the list begins at number 3"),
        ("1... f6 2. d2", "first moves missing"),
        ("B a3\nW f6\nW d2", "(line 3), move 3: Blue plays d2 out of turn"),
        ("Black: a3 d2\nWhite: f6 e5", "(line 1), move 2: Red plays d2 out of turn"),
        ("Ann: a3\nBo: f6\nBo: d2", "(line 3), move 3: `Bo` plays d2 out of turn"),
        ("B a3 W", "has no move"),
        ("a3 f6\nd2 a3", "(line 2), move 4: a3 is taken"),
        ("[Event \"x\"]\n[Round \"1\"]\n\n1. a3 f6\n2. a3", "(line 5), move 3: a3 is taken"),
        ("a3 {one\ntwo} a3", "(line 2), move 2: a3 is taken"),
    ]);
}

#[test]
fn what_could_be_read_two_ways_is_refused() {
    check_refused(&[
        ("a3 (f6) d2 (e5)", "may or may not have been played"),
        ("1. a3 (Bo swaps) 2. d2", "write `swap` by itself"),
        ("1. a3\nBo swaps\n2. d2", "write `swap` by itself"),
        ("1. a3 f6 2. d2 (1... c3)", "must replace the move before it"),
        ("1. a3 f6 (1... c3", "closing `)` is missing"),
        ("1. f4f5 f8f7", "one move or two"),
        ("[Event \"x\"]\n1. f4f5 *", "one move or two"),
        ("a1 b2\n\nc3 d4", "(line 3): these moves could go on from those above"),
        ("a1 b2 c3\n\nPage 2\n\nd4 e5 f6", "(line 5): these moves could go on"),
        ("a1 b2 c3\nAnn thought long\nd4 e5 f6", "(line 3): these moves could go on"),
        ("Round 1: a1 b2\nRound 2: c3 d4", "(line 2): these moves could go on"),
        ("First: H\na1 b2", "joins the top to the bottom"),
        ("InitialBoard:\nFirst: V\nMoves:\n1. A1 (0 ms)", "a position to study"),
    ]);
}

#[test]
fn two_lists_are_two_games_and_one_list_is_one() {
    for file in [
        "a1 b2 c3\n\nd4 e5 f6",
        "a1\nb2\nc3\n\nd4\ne5\nf6",
        "a1 b2 c3\n-----\nd4 e5 f6",
        "a1 b2 c3\n\nMonday\nd4 e5 f6",
        "Game 1\na1 b2 c3\nGame 2\nd4 e5 f6",
        "# game 1\na1 b2 c3\n# game 2\nd4 e5 f6",
        "Game 1: a1 b2 c3\nGame 2: d4 e5 f6",
        "Moves: a1 b2 c3\nMoves: d4 e5 f6",
        "1. a1 b2 2. c3\n1. d4 e5 2. f6",
        "1. a1 b2 2. c3\n\nd4 e5 f6",
        "0. a1\n1. b2\n2. c3\n0. d4\n1. e5\n2. f6",
        "[Round \"1\"]\na1 b2 c3 *\n[Round \"2\"]\nd4 e5 f6 *",
    ] {
        assert_eq!(gists(file), ["11: a1 b2 c3", "11: d4 e5 f6"], "{file}");
    }
    check(&[
        ("1. a3 f6\n2. d2 e5\n\nPage 2\n\n3. g7 h8\n4. resign\n", "11: a3 f6 d2 e5 g7 h8 => 1 resignation"),
        ("Ann vs Bo, 9x9\n1. a3 f6\n\n1\n\x0cAnn vs Bo, 9x9\n2. d2 e5", "9: a3 f6 d2 e5"),
        ("1. a3 f6\nThe usual reply to a3.\n2. d2 e5", FOUR),
        ("a3 f6 d2\n\nresign", "11: a3 f6 d2 => 0 resignation"),
    ]);
}

#[test]
fn sizes_are_evidence() {
    check(&[
        ("Size: 13\nm13", "13: m13"),
        ("[Size \"13\"]\nm13", "13: m13"),
        ("[Variant \"Hex 13x13\"]\nm13", "13: m13"),
        ("a3 f6 (7x7)", "7: a3 f6"),
        ("a3 f6\n\nPlayed on 7 by 7", "7: a3 f6"),
        ("a3 f6 {a 3x3 block}", "11: a3 f6"),
    ]);
    check_refused(&[
        ("size 5\n1. a3 b2\n2. f6", "(line 3), move 3: f6 is off the board"),
        ("size 5\n1. a3 b2\nsize 7\n2. c3", "(line 3): the size is 7 here, and 5 above"),
        ("BoardSize: 7x9\na1", "rectangle"),
    ]);
}

#[test]
fn results_are_evidence() {
    for (result, expected) in [
        ("1-0", "0 unknown"),
        ("0–1", "1 unknown"),
        ("B+R", "0 resignation"),
        ("W+Time", "1 timeout"),
        ("Red wins.", "0 unknown"),
        ("(Blue won by resignation)", "1 resignation"),
        ("White resigns", "0 resignation"),
        ("the first player lost on time", "1 timeout"),
        ("Ann Lee resigned", "1 resignation"),
        ("resign 0-1", "1 resignation"),
    ] {
        let files = [" ", "\n", "\n\n"].map(|gap| format!("Black: Ann Lee\na3 f6 d2 e5{gap}{result}\n"));
        let expected = format!("{FOUR} => {expected}");
        check(&files.each_ref().map(|file| (file.as_str(), expected.as_str())));
    }
    check(&[
        ("Result: 0-1\na3 f6", "11: a3 f6 => 1 unknown"),
        ("White: Ann\nBlack: Bo\na3 f6\nWinner: Bo", "11: a3 f6 => 1 unknown"),
        ("Black: Ann\nWhite: Bo\na3 f6\nResult: Black", "11: a3 f6 => 0 unknown"),
        ("[Result \"0-1\"]\n[Termination \"Time forfeit\"]\na3 f6", "11: a3 f6 => 1 timeout"),
        ("Match score: 1-0\na3 f6", "11: a3 f6"),
    ]);
    check_refused(&[
        ("size 1\na1\n0-1", "(line 3): the first player wins by connection, but the result names the other"),
        ("a3 f6\nresign\n\n1-0", "(line 4): the second player wins by resignation"),
        ("Result: 1-0\na3 f6\n0-1", "(line 3): this result and the one above name different winners"),
        ("a3 f6\nRed wins by connection", "(line 2): the result does not fit the moves"),
        ("a3 f6 1/2-1/2", "a draw"),
        ("a3 1-0 f6", "goes on after its result"),
        ("a3 ff resigns", "no move, and no player's name"),
        ("a3 swap-sides f6\nBlack wins", "could name either player"),
    ]);
    let unknown = one("a3 f6\n\nCarl wins");
    assert_eq!((unknown.result, unknown.notes.info.comment.as_deref()), (None, Some("Carl wins")));
}

#[test]
fn a_result_between_two_lists_goes_to_its_own() {
    for file in [
        "a1 b2\n1-0\nc3 d4\n0-1",
        "a1 b2\n\n1-0\n\nc3 d4\n\n0-1",
        "a1 b2\nResult: 1-0\n\nc3 d4\nResult: 0-1",
        "Result: 1-0\na1 b2\nResult: 0-1\nc3 d4",
        "Result: 1-0\n\na1 b2\n\nResult: 0-1\n\nc3 d4",
        "Game 1\n1-0\na1 b2\n\nGame 2\n0-1\nc3 d4",
    ] {
        assert_eq!(gists(file), ["11: a1 b2 => 0 unknown", "11: c3 d4 => 1 unknown"], "{file}");
    }
    assert_eq!(gists("a1 b2 c3\n\nResult: 0-1\nd4 e5 f6"), ["11: a1 b2 c3", "11: d4 e5 f6 => 1 unknown"]);
}

#[test]
fn a_swap_is_of_pieces_unless_the_list_shows_otherwise() {
    check(&[
        ("a3 S f6 d2", "11: a3 swap f6 d2"),
        ("1. a3 (swap) 2. f6 3. d2", "11: a3 swap f6 d2"),
        ("1 a3 2 s 3 f6", "11: a3 swap f6"),
        ("a3 swap sides f6", "11 sides: a3 swap f6"),
        ("Swap: sides\na3 swap f6", "11 sides: a3 swap f6"),
        ("B a3\nW swap\nW f6", "11 sides: a3 swap f6"),
        ("B a3\nW swap\nB f6", "11: a3 swap f6"),
        ("a3 swap c1", "11 sides: a3 swap c1"),
        ("size 3\n1. c1 swap\n2. a1 b2\n3. a2 b3\n", "3 sides: c1 swap a1 b2 a2 b3 => 1 connection"),
        ("size 3\nc1 swap-pieces a1 b2 a2 b3", "3: c1 swap a1 b2 a2 b3"),
    ]);
    check_refused(&[
        ("size 3\nc1 swap a1 b2 a2 b3 c3", "move 7: after a swap of sides the game is won"),
        ("Swap: no\na3 swap", "there is none"),
    ]);
}

#[test]
fn tags_and_headers_name_the_players_and_the_event() {
    let tagged = "[Event \"Spring Cup\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n\n1. a3 f6 2. d2! e5? 1-0\n";
    check(&[(tagged, "11: a3 f6 d2 e5 => 0 unknown"), (ANNOTATED, "11: a3 f6 d2 e5 => 1 timeout")]);
    for file in [
        tagged,
        ANNOTATED,
        "[Event “Spring Cup”]\n[Blue “Bo”]\n[Red “Ann”]\na3",
        "[Event \"Spring Cup\"]\n[White \"Bo\"]\n[Black \"Ann\"]\nB a3 W f6",
        "Tournament: Spring Cup\nBlack: Bo\nWhite: Ann\nFirst: White\na3",
        "a3 f6\nEvent: Spring Cup\nPlayer 1: Ann\nPlayer 2: Bo",
    ] {
        let record = one(file);
        assert_eq!(record.names, [Some("Ann".into()), Some("Bo".into())], "{file}");
        assert_eq!(record.notes.info.event.as_deref(), Some("Spring Cup"), "{file}");
    }
}
