//! Real games from public records.

use hexhall_rules::{Reason, Seat};
use serde_json::json;

use crate::{game, lines, play, texts};

#[test]
#[ignore = "needs ../shared/hex/games.jsonl beside the checkout"]
fn every_real_game_agrees() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/hex/games.jsonl");
    let records = lines(&std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}")));
    assert!(!records.is_empty());
    for record in records {
        let pass = texts(&record["moves"]).any(|text| text == "pass");
        let mut game = game(json!({"kind": "hex", "size": record["size"], "pass": pass}));
        texts(&record["moves"]).for_each(|text| play(&mut game, text));
        let winner = record["connected"].as_str().map(|colour| Seat((colour == "blue").into()));
        let found = game.outcome().map(|outcome| (outcome.reason, outcome.winner));
        assert_eq!(found, winner.map(|seat| (Reason::Connection, Some(seat))), "{record}");
    }
}
