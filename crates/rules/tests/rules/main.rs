//! The rules, tested through their public interface.

mod any_input;
mod chexs_data;
mod chexs_properties;
mod hex_data;
mod hex_properties;
mod naive;
mod refusals;
mod setups;

use hexhall_rules::{Game, Rules};
use serde_json::Value;

fn game(rules: Value) -> Game {
    Game::new(&serde_json::from_value::<Rules>(rules).unwrap()).unwrap()
}

fn play(game: &mut Game, text: &str) {
    game.parse(text).and_then(|mv| game.play(mv)).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

fn legal(game: &Game) -> Vec<String> {
    let mut moves: Vec<_> = game.legal().iter().map(ToString::to_string).collect();
    moves.sort();
    moves
}
