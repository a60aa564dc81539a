//! Prints the puzzles that a new server starts with, which it finds in games between the built-in bots.
//!
//! They belong in `data/puzzles.jsonl`. With `hex` or `chexs` as its argument, it makes only those.

use std::time::Duration;

use hexhall_rules::{Game, Rules};
use hexhall_study::puzzle;

/// The rules, the bots' level, and how many puzzles are wanted.
fn plan() -> [(Rules, u8, usize); 8] {
    [
        (Rules::hex(5), 1, 8),
        (Rules::hex(7), 2, 22),
        (Rules::hex(9), 2, 20),
        (Rules::hex(11), 2, 10),
        (Rules::chexs(2), 2, 28),
        (Rules::chexs(3), 2, 6),
        (Rules::chexs(4), 2, 4),
        (Rules::chexs(6), 2, 2),
    ]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let kind = std::env::args().nth(1);
    let is_wanted = |rules: &Rules| kind.as_ref().is_none_or(|kind| kind == rules.kind().as_str());
    for (rules, level, wanted) in plan().into_iter().filter(|(rules, ..)| is_wanted(rules)) {
        let (mut found, mut games) = (0, 0);
        while found < wanted {
            let (mut game, mut moves) = (Game::new(&rules)?, Vec::new());
            while let Some(mv) = hexhall_bots::choose(&game, level, Duration::MAX, rng.u64(..)) {
                game.play(mv)?;
                moves.push(mv);
            }
            games += 1;
            for puzzle in puzzle::find(&rules, &moves).into_iter().take(wanted - found) {
                println!("{}", serde_json::to_string(&puzzle)?);
                found += 1;
            }
        }
        eprintln!("{}: {found} puzzles from {games} games", serde_json::to_string(&rules)?);
    }
    Ok(())
}
