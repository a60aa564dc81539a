//! Text and setups from outside never panic, and their errors are short and printable.

use fastrand::Rng;
use hexhall_rules::{Game, Rules, cells};
use serde_json::{Value, json};

use crate::setups::random_setup;

fn assert_is_tame(error: &dyn std::error::Error) {
    let text = error.to_string();
    assert!(text.len() < 300 && text.chars().all(|c| matches!(c, ' '..='~')), "{text}");
}

/// Scraps of notation with any characters among them.
fn babble(rng: &mut Rng) -> String {
    const SCRAPS: &str =
        "a|f|F|j|r|z|ba|0|1|4|11|17|127|255|256|f4|f5|q|x|-|+|=|:| |\n|é|swap|pass|resign:|timeout:";
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    let longest = if rng.u8(..20) == 0 { 60 } else { 6 };
    (0..rng.u8(..longest))
        .map(
            |_| {
                if rng.u8(..12) == 0 { rng.char(..).into() } else { rng.choice(&scraps).unwrap().to_string() }
            },
        )
        .collect()
}

#[test]
fn any_text_is_a_move_or_a_tame_error() {
    let rules = [Rules::hex(1), Rules::hex(11), Rules::hex(53), Rules::chexs(2), Rules::chexs(6)];
    let games = rules.map(|rules| Game::new(&rules).unwrap());
    let (mut rng, mut played) = (Rng::with_seed(1), [0; 5]);
    for _ in 0..30_000 {
        let text = babble(&mut rng);
        if let Some((column, row)) = cells::hex_cell(&text) {
            assert_eq!(cells::hex_name(column, row), text.to_ascii_lowercase());
        }
        for (game, played) in games.iter().zip(&mut played) {
            let read = game.parse(&text).inspect(|&mv| assert_eq!(game.parse(&mv.to_string()), Ok(mv)));
            match read.and_then(|mv| game.clone().play(mv)) {
                Ok(()) => *played += 1,
                Err(refusal) => assert_is_tame(&refusal),
            }
        }
    }
    assert!(!played.contains(&0), "{played:?}");
}

#[test]
fn a_chexs_move_may_be_written_loosely() {
    let game = Game::new(&Rules::chexs(2)).unwrap();
    for text in ["A5A6Q", " a5-a6q\n", "a5xa6=Q", "a5 a6 q", "a5 - a6 = q"] {
        assert_eq!(game.parse(text).unwrap().to_string(), "a5a6q");
    }
    assert_eq!(format!("{:>7}", game.parse("a5a6q").unwrap()), "  a5a6q");
}

/// Changes one value somewhere inside.
fn damage(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(fields) if rng.u8(..12) == 0 => _ = fields.insert(babble(rng), json!("P")),
        Value::Object(fields) if !fields.is_empty() => damage(rng.choice(fields.values_mut()).unwrap(), rng),
        Value::Array(items) if !items.is_empty() => match (rng.u8(..8), rng.usize(..items.len())) {
            (0, index) => _ = items.remove(index),
            (1, index) => items.push(items[index].clone()),
            (_, index) => damage(&mut items[index], rng),
        },
        _ => {
            let number = rng.choice([0, 1, 2, 5, 6, 7, 8, 15, 255, 65_535]);
            let (text, piece) = (babble(rng), rng.choice(["K", "Q", "P"]));
            let choices =
                [json!(null), json!(number), json!([number]), json!(text), json!([text]), json!(piece)];
            *value = rng.choice(choices).unwrap();
        }
    }
}

#[test]
fn a_damaged_setup_plays_or_is_a_tame_error() {
    let (mut rng, mut played, mut refused) = (Rng::with_seed(1), 0, 0);
    for _ in 0..3_000 {
        let mut setup = json!(random_setup(&mut rng));
        damage(&mut setup, &mut rng);
        let Ok(rules) = serde_json::from_value(json!({"kind": "chexs", "setup": setup})) else { continue };
        match Game::new(&rules) {
            Ok(mut game) => {
                for _ in 0..20 {
                    assert_eq!(game.legal().is_empty(), game.outcome().is_some());
                    let Some(mv) = rng.choice(game.legal()) else { break };
                    game.play(mv).unwrap();
                }
                played += 1;
            }
            Err(refusal) => {
                assert_is_tame(&refusal);
                refused += 1;
            }
        }
    }
    assert!(played > 100 && refused > 100, "{played} played, {refused} refused");
}
