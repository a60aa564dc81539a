//! Export, then import: each format gives back all that it can hold.

use fastrand::Rng;
use hexhall_protocol::Timestamp;
use hexhall_records::{Bulk, Record, WriteError, hexworld, pgn, sgf};
use hexhall_rules::{Game, Reason};

use crate::dialects::{PGN, PLAYHEX};
use crate::games::{self, exported};
use crate::{moves, one, read};

/// Writes seeded games, and reads them back singly and as one file.
fn check(game: fn(&mut Rng) -> Record, write: impl Fn(&Record) -> String, kept: impl Fn(Record) -> Record) {
    let (mut file, mut all) = (String::new(), Vec::new());
    for seed in 0..200 {
        let record = game(&mut Rng::with_seed(seed));
        let (text, expected) = (write(&record), kept(record));
        assert_eq!(one(&text), expected, "seed {seed}: {text}");
        file += &text;
        all.push(Ok(expected));
    }
    assert!(read(file) == all);
}

/// Without the times of moves or the times left at the end, and with the date cut to a multiple of `unit` milliseconds.
fn roughly_dated(mut record: Record, unit: i64) -> Record {
    record.moves.iter_mut().for_each(|entry| entry.at = None);
    record.notes.clocks_ms.clear();
    record.date = record.date.map(|date| Timestamp::from_millis(date.millis() / unit * unit));
    record
}

#[test]
fn ndjson_keeps_everything() {
    for game in [games::hex, games::chexs] {
        check(game, |record| serde_json::to_string(&exported(record)).unwrap() + "\n", |record| record);
        check(game, hexhall_records::json, |record| record);
    }
}

#[test]
fn sgf_keeps_all_but_times_of_day() {
    check(
        games::hex,
        |record| Bulk::Sgf.entry(&exported(record)).unwrap(),
        |record| roughly_dated(record, 86_400_000),
    );
}

#[test]
fn pgn_keeps_all_but_the_times_of_moves() {
    check(
        games::chexs,
        |record| Bulk::Pgn.entry(&exported(record)).unwrap(),
        |record| roughly_dated(record, 1000),
    );
}

#[test]
fn a_hexworld_link_keeps_the_board_and_the_winner() {
    let stones = |record: &Record| {
        let mut game = Game::new(&record.rules).unwrap();
        record.moves.iter().for_each(|entry| game.play(entry.mv).unwrap());
        game.stop();
        game.position()
    };
    for seed in 0..200 {
        let record = games::hex(&mut Rng::with_seed(seed));
        let back = one(hexworld(&exported(&record)).unwrap());
        assert_eq!(
            (back.rules.size(), moves(&back), stones(&back)),
            (record.rules.size(), moves(&record), stones(&record))
        );
        let mut result = record.result.filter(|result| result.reason != Reason::Unknown);
        result
            .iter_mut()
            .filter(|end| end.reason == Reason::Timeout)
            .for_each(|end| end.reason = Reason::Forfeit);
        assert_eq!(back.result, result, "seed {seed}");
    }
}

#[test]
fn the_written_forms_are_as_documented() {
    let (hex, chexs) = (exported(&one(PLAYHEX.replace("DT[", "PB[ann]PW[bob]DT["))), exported(&one(PGN)));
    let docs = include_str!("../../../../docs/programming/records.md");
    let sgf_text = sgf(&hex).unwrap().replace(env!("CARGO_PKG_VERSION"), "VERSION");
    for text in [sgf_text, hexworld(&hex).unwrap(), pgn(&chexs).unwrap()] {
        assert!(docs.contains(&text), "docs/programming/records.md lacks\n{text}");
    }
    assert_eq!((pgn(&hex), sgf(&chexs)), (Err(WriteError::NotChexs), Err(WriteError::NotHex("SGF"))));
}

#[test]
fn a_line_break_in_a_name_starts_no_new_record() {
    for (sample, write) in [(PLAYHEX, sgf as fn(&_) -> _), (PGN, pgn)] {
        let mut record = one(sample);
        record.names[0] = Some("a\n(;FF[4])\r[Event \"x\"]\0\x1b".into());
        let back = one(write(&exported(&record)).unwrap());
        assert_eq!(back.names[0].as_deref(), Some("a (;FF[4]) [Event \"x\"]"));
    }
}
