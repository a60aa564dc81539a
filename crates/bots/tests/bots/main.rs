//! The bots and their tools, tested through their public interface.

mod any_game;
mod chexs;
mod gtp;
mod hex;
mod tools;

use std::time::Duration;

use clap::{Args, Command};
use hexhall_rules::{Game, Move};

/// So long that only a level's own limits end a search, and a seed repeats on any machine.
const AMPLE: Duration = Duration::from_secs(3_600);

fn choice(game: &Game, level: u8, seed: u64) -> Move {
    hexhall_bots::choose(game, level, AMPLE, seed).unwrap()
}

fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        game.parse(text).and_then(|mv| game.play(mv)).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
    }
}

/// A tool's arguments, from its command line.
fn args<A: Args>(line: &str) -> Result<A, clap::Error> {
    let command = A::augment_args(Command::new("tool").no_binary_name(true));
    A::from_arg_matches(&command.try_get_matches_from(line.split_whitespace())?)
}
