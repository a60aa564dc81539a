//! Plays a network against itself, and writes samples for `training/train.py` to standard output.

mod gumbel;
mod sample;

use std::error::Error;
use std::io::{self, BufWriter, Write};

use fastrand::Rng;
use hexhall_engine::Board;
use hexhall_engine::network::Network;
use hexhall_engine::search::{Search, Settings};

use gumbel::Choice;
use sample::Sample;

/// A value target is this much the next position's target, and the rest this position's searched value.
const LAMBDA: f32 = 0.85;
/// Beyond this value, if the network agrees, a game is decided: it gets few simulations, and gives few samples.
const DECIDED: f32 = 0.93;
/// Searches this short must look for connections sooner than level 6 does.
const SETTINGS: Settings = Settings {
    exploration: 1.3,
    untried_penalty: 0.25,
    policy_temperature: 1.0,
    examine_after: Some(12),
    examine_above: 0.5,
    most_bytes: usize::MAX,
    threads: 1,
};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [weights, size, samples, simulations, seed] = &args[..] else {
        return Err("usage: selfplay WEIGHTS SIZE SAMPLES SIMULATIONS SEED".into());
    };
    let network = Network::from_bytes(&std::fs::read(weights)?).ok_or("not a file of weights")?;
    let (size, samples, simulations) = (size.parse()?, samples.parse()?, simulations.parse()?);
    if !(4..=53).contains(&size) {
        return Err("the size is from 4 to 53".into());
    }
    let mut rng = Rng::with_seed(seed.parse()?);
    let mut output = BufWriter::new(io::stdout().lock());
    let mut written = 0;
    while written < samples {
        written +=
            play_game(&network, opening(&network, size, &mut rng), simulations, &mut rng, &mut output)?;
    }
    Ok(output.flush()?)
}

/// A few random stones, so that games differ. It is the most even of a few tries.
fn opening(network: &Network, size: u8, rng: &mut Rng) -> Board {
    let stones = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
    let tries = (0..rng.u8(1..=6)).map(|_| {
        let mut board = Board::new(size);
        for _ in 0..stones {
            let empty: Vec<_> = board.empty_cells().collect();
            board.play(empty[rng.usize(..empty.len())]);
        }
        (network.evaluate(&board, rng.bool(), 1.0).value.abs(), board)
    });
    tries.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| Board::new(size), |(_, board)| board)
}

/// Returns the number of samples written.
fn play_game(
    network: &Network,
    mut board: Board,
    simulations: u32,
    rng: &mut Rng,
    output: &mut impl Write,
) -> io::Result<usize> {
    let mut search = Search::new(network, SETTINGS, rng.u64(..));
    let mut turns: Vec<(Board, Choice, bool)> = Vec::new();
    while board.winner().is_none() {
        let prior = network.evaluate(&board, rng.bool(), 1.0);
        let is_decided = turns
            .last()
            .is_some_and(|(_, last, _)| last.value.abs() > DECIDED && last.value * prior.value < -0.7);
        let is_sampled = !is_decided || rng.u8(..6) == 0;
        let choice =
            gumbel::choose(&mut search, &board, &prior, if is_sampled { simulations } else { 6 }, rng);
        let next = board.after(choice.cell);
        turns.push((std::mem::replace(&mut board, next), choice, is_sampled));
    }

    let winner = board.to_move().rival();
    let chain = board.joined_to_side(winner, 0).into_iter().zip(board.joined_to_side(winner, 1));
    let chain: Vec<bool> = chain.map(|(first, second)| first && second).collect();
    let (mut value, mut reply, mut written) = (-1.0, &[][..], 0);
    for (board, choice, is_sampled) in turns.iter().rev() {
        value = LAMBDA * -value + (1.0 - LAMBDA) * choice.value;
        if *is_sampled {
            Sample { board, policy: &choice.policy, reply, winner, chain: &chain, value }.write(output)?;
            written += 1;
        }
        reply = &choice.policy;
    }
    Ok(written)
}
