//! Positions, games and perft counts that a separate, slow referee computed from the written rules.

use std::collections::BTreeMap;

use hexhall_rules::Game;
use serde_json::{Value, json};

use crate::{game, legal, lines, play, texts};

pub fn cases() -> Vec<Value> {
    lines(include_str!("../data/cases.jsonl"))
}

pub fn start(line: &Value) -> Game {
    game(json!({"kind": "chexs", "players": line["players"], "setup": line["setup"]}))
}

fn check(game: &Game, expect: &Value, name: &str) {
    let costly: BTreeMap<_, _> = game.costly().into_iter().map(|(mv, lost)| (mv.to_string(), lost)).collect();
    let found = json!({"position": game.position(), "legal": legal(game), "costly": costly, "result": game.outcome()});
    for field in ["position", "legal", "costly", "result"] {
        assert!(
            found[field] == expect[field],
            "{name}: {field}\n   found {}\nexpected {}",
            found[field],
            expect[field]
        );
    }
}

#[test]
fn every_case_agrees() {
    let cases = cases();
    assert!(cases.len() > 100);
    for case in cases {
        let mut game = start(&case);
        texts(&case["moves"]).for_each(|text| play(&mut game, text));
        check(&game, &case["expect"], case["name"].as_str().unwrap());
    }
}

#[test]
fn every_game_agrees_also_from_pinned_rules() {
    let records = lines(include_str!("../data/games.jsonl"));
    assert!(!records.is_empty());
    for (number, record) in records.iter().enumerate() {
        let pinned = start(record).rules().pinned().unwrap();
        for mut game in [start(record), Game::new(&pinned).unwrap()] {
            for (ply, text) in texts(&record["moves"]).enumerate() {
                assert_eq!(game.legal().len(), record["legal_counts"][ply], "game {number}, ply {ply}");
                play(&mut game, text);
            }
            check(&game, &record["expect"], &format!("game {number}"));
        }
    }
}

#[test]
fn every_perft_count_agrees() {
    let counts = lines(include_str!("../data/perft.jsonl"));
    assert!(!counts.is_empty());
    for (number, line) in counts.iter().enumerate() {
        for (depth, leaves) in (1..).zip(line["leaves"].as_array().unwrap()) {
            assert_eq!(start(line).perft(depth), *leaves, "line {number}, depth {depth}");
        }
    }
}
