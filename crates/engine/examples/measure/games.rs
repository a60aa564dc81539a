//! A match in pairs of games: each opening is played with both colours, and with no swap.

use std::time::{Duration, Instant};

use fastrand::Rng;
use hexhall_engine::network::Network;
use hexhall_engine::{Board, Cell};
use hexhall_rules::internal::Colour;

use crate::Result;
use crate::gtp::empty_cell_named;
use crate::player::{Entrant, Player};

/// What a player has spent over the match.
#[derive(Clone, Copy, Default)]
struct Effort {
    moves: u32,
    time: Duration,
}

/// Prints each game, and the first entrant's score. With no first stones given, the openings are random.
pub fn play_match(empty: &Board, pairs: usize, entrants: [&str; 2], first_stones: &[&str]) -> Result<()> {
    let first_stones =
        first_stones.iter().map(|name| empty_cell_named(empty, name)).collect::<Result<Vec<_>>>()?;
    let (mut first, mut second) = (Entrant::new(entrants[0])?, Entrant::new(entrants[1])?);
    let (mut wins, mut games, mut efforts) = (0, 0, [Effort::default(); 2]);
    for pair in 0..pairs {
        let seed = Rng::with_seed(pair as u64).u64(..);
        let opening = first_stones
            .iter()
            .cycle()
            .nth(pair)
            .map_or_else(|| even_opening(empty, seed), |&cell| vec![cell]);
        for colour in [Colour::Red, Colour::Blue] {
            let players = [first.new_game(empty, seed)?, second.new_game(empty, seed)?];
            let (winner, moves) = play_game(empty.clone(), &opening, players, colour, &mut efforts)?;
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
    Ok(())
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

/// The winner and the moves. The first player has `colour`.
fn play_game(
    mut board: Board,
    opening: &[Cell],
    mut players: [Player; 2],
    colour: Colour,
    efforts: &mut [Effort; 2],
) -> Result<(Colour, Vec<Cell>)> {
    let mut moves = opening.to_vec();
    for &cell in opening {
        players.iter_mut().try_for_each(|player| player.tell(&board, cell))?;
        board.play(cell);
    }
    while board.winner().is_none() {
        let (mover, start) = (usize::from(board.to_move() != colour), Instant::now());
        let choice = players[mover].choose(&board)?;
        efforts[mover].moves += 1;
        efforts[mover].time += start.elapsed();
        let Some(cell) = choice else { break };
        players[1 - mover].tell(&board, cell)?;
        board.play(cell);
        moves.push(cell);
    }
    Ok((board.to_move().rival(), moves))
}

/// One end of Wilson's interval.
fn wilson(wins: f64, games: f64, z: f64) -> f64 {
    (wins + z * z / 2.0 + z * (wins * (games - wins) / games + z * z / 4.0).sqrt()) / (games + z * z)
}
