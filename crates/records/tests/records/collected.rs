//! Public records that other programs wrote. They are not ours to distribute.

use std::path::PathBuf;

use hexhall_rules::Reason;
use serde_json::{Value, json};

use crate::read;

#[test]
#[ignore = "needs ../shared/hex/files"]
fn every_collected_file_reads_as_expected() {
    let folder = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/hex/files"));
    let expected: serde_json::Map<String, Value> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len() + 1, folder.read_dir().unwrap().count());
    for (name, expected) in expected {
        let expected = expected["games"].as_array().cloned().unwrap_or_else(|| vec![expected]);
        let games = read(std::fs::read(folder.join(&name)).unwrap());
        assert_eq!(games.len(), expected.len(), "{name}");
        for (game, expected) in games.into_iter().zip(expected) {
            let game = game.unwrap_or_else(|error| panic!("{name}: {error}"));
            let moves: Vec<_> = game.moves.iter().map(|entry| entry.mv).collect();
            let winner =
                game.result.as_ref().and_then(|end| end.winner).map(|seat| ["red", "blue"][seat.index()]);
            let connected =
                winner.filter(|_| game.result.is_some_and(|end| end.reason == Reason::Connection));
            assert_eq!(
                json!([
                    game.rules.size(),
                    hexhall_records::opening(&game.rules, &moves, usize::MAX),
                    winner,
                    connected
                ]),
                json!([expected["size"], expected["moves"], expected["winner"], expected["connected"]]),
                "{name}"
            );
        }
    }
}
