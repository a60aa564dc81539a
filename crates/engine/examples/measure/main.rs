//! Measures the engine: its strength, its solver and its speed. `docs/contributing/engine.md` has examples.

mod games;
mod variant;

use std::error::Error;
use std::time::Instant;

use hexhall_engine::{Board, Position, SwapStage};

use variant::Variant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: measure match SIZE PAIRS_OF_GAMES VARIANT VARIANT
       measure solve SIZE VARIANT
       measure speed SIZE VARIANT";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["match", size, pairs, first, second] => {
            games::play_match(&empty_board(size)?, pairs.parse()?, &[first.parse()?, second.parse()?]);
        }
        ["solve", size, variant] => solve(&empty_board(size)?, &variant.parse()?),
        ["speed", size, variant] => speed(empty_board(size)?, &variant.parse()?),
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2);
        }
    }
    Ok(())
}

fn empty_board(size: &str) -> Result<Board> {
    let size = size.parse().ok().filter(|size| (2..=Board::LARGEST).contains(size));
    Ok(Board::new(size.ok_or("the size is from 2 to 53")?))
}

/// Tries to prove whether each first stone wins. The other half of the board is the same, turned.
fn solve(empty: &Board, variant: &Variant) {
    for cell in empty.cells().take(empty.cells().len().div_ceil(2)) {
        let (position, start) =
            (Position { board: empty.after(cell), swap: SwapStage::Over }, Instant::now());
        let analysis = variant.engine(1).analyse(&position, variant.budget);
        let result = match (analysis.is_proved, analysis.chance < 0.5) {
            (true, true) => "wins",
            (true, false) => "loses",
            (false, true) => "is not proved, but seems to win",
            (false, false) => "is not proved, but seems to lose",
        };
        println!(
            "{} {result}: {} simulations, {:.1?}",
            empty.point(cell),
            analysis.simulations,
            start.elapsed()
        );
    }
}

/// Times fresh searches of the first ten positions of a game that starts in the acute corner.
fn speed(empty: Board, variant: &Variant) {
    let mut position = Position { board: empty.after(1), swap: SwapStage::Over };
    let (mut simulations, start) = (0, Instant::now());
    for _ in 0..10 {
        let analysis = variant.engine(1).analyse(&position, variant.budget);
        simulations += analysis.simulations;
        let Some(cell) = games::best_cell(&analysis, &position.board) else { break };
        position.board.play(cell);
    }
    println!("{:.0} simulations a second", simulations as f64 / start.elapsed().as_secs_f64());
}
