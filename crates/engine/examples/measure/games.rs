//! A match between two variants, in pairs of games: each opening is played with both colours, and with no swap.

use std::time::{Duration, Instant};

use fastrand::Rng;
use hexhall_engine::network::Network;
use hexhall_engine::{Analysis, Board, Budget, Cell, Position, SwapStage};
use hexhall_rules::internal::{Action, Colour};

use crate::variant::Variant;

/// What a variant has spent over the match.
#[derive(Clone, Copy, Default)]
struct Effort {
    moves: u32,
    time: Duration,
}

/// Prints each game, and the first variant's score.
pub fn play_match(empty: &Board, pairs: u64, variants: &[Variant; 2]) {
    let (mut wins, mut games, mut efforts) = (0, 0, [Effort::default(); 2]);
    for pair in 0..pairs {
        let seed = Rng::with_seed(pair).u64(..);
        let opening = even_opening(empty, seed);
        for colour in [Colour::Red, Colour::Blue] {
            let (winner, moves) = play_game(empty.clone(), &opening, variants, colour, seed, &mut efforts);
            (wins, games) = (wins + u32::from(winner == colour), games + 1);
            let moves: Vec<_> = moves.iter().map(|&cell| empty.point(cell).to_string()).collect();
            println!("{wins} of {games}, as {colour:?}, {winner:?} won: {}", moves.join(" "));
        }
    }
    let [low, high] = [-1.96, 1.96].map(|z| 100.0 * wilson(wins.into(), games.into(), z));
    let [first, second] = efforts.map(|effort| effort.time / effort.moves.max(1));
    println!(
        "the first won {wins} of {games} ({low:.0}% to {high:.0}%); a move took {first:.1?} and {second:.1?}"
    );
}

/// Two random stones: the most even of a few tries, to the built-in network.
fn even_opening(empty: &Board, seed: u64) -> Vec<Cell> {
    let mut cells: Vec<Cell> = empty.cells().collect();
    Rng::with_seed(seed).shuffle(&mut cells);
    let unevenness = |two: &[Cell]| {
        Network::built_in().evaluate(&empty.after(two[0]).after(two[1]), false, 1.0).value.abs()
    };
    cells
        .chunks_exact(2)
        .take(8)
        .min_by(|a, b| unevenness(a).total_cmp(&unevenness(b)))
        .unwrap_or_default()
        .to_vec()
}

/// The winner and the moves. The first variant has `colour`. One that has proved that it loses resigns.
fn play_game(
    mut board: Board,
    opening: &[Cell],
    variants: &[Variant; 2],
    colour: Colour,
    seed: u64,
    efforts: &mut [Effort; 2],
) -> (Colour, Vec<Cell>) {
    let (mut engines, mut moves) =
        (variants.each_ref().map(|variant| variant.engine(seed)), opening.to_vec());
    opening.iter().for_each(|&cell| board.play(cell));
    while board.winner().is_none() {
        let (mover, start) = (usize::from(board.to_move() != colour), Instant::now());
        let position = Position { board: board.clone(), swap: SwapStage::Over };
        let analysis =
            engines[mover].analyse(&position, Budget { stops_early: true, ..variants[mover].budget });
        efforts[mover].moves += 1;
        efforts[mover].time += start.elapsed();
        let is_lost = analysis.is_proved && analysis.chance < 0.5;
        let Some(cell) = best_cell(&analysis, &board).filter(|_| !is_lost) else { break };
        board.play(cell);
        moves.push(cell);
    }
    (board.to_move().rival(), moves)
}

pub fn best_cell(analysis: &Analysis, board: &Board) -> Option<Cell> {
    match analysis.best()? {
        Action::Place(point) => Some(board.cell(point)),
        _ => None,
    }
}

/// One end of Wilson's interval.
fn wilson(wins: f64, games: f64, z: f64) -> f64 {
    (wins + z * z / 2.0 + z * (wins * (games - wins) / games + z * z / 4.0).sqrt()) / (games + z * z)
}
