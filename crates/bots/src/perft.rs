//! The speed of the Chexs move generator and of Hex playouts.

use std::io::Write;
use std::time::Instant;

use fastrand::Rng;
use hexhall_rules::internal::Colour;
use hexhall_rules::{Game, Rules};

use crate::hex::{Grid, Playout};

/// Count and time Chexs move sequences, or time Hex playouts
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The number of Chexs players
    #[arg(long, default_value_t = 2, conflicts_with = "hex")]
    players: u8,
    /// The longest sequences to count; each step takes about 30 times as long
    #[arg(long, default_value_t = 5, conflicts_with = "hex", value_parser = clap::value_parser!(u8).range(1..=8))]
    depth: u8,
    /// Time playouts on an empty Hex board of this size instead
    #[arg(long, value_name = "SIZE", num_args = 0..=1, default_missing_value = "11")]
    hex: Option<u8>,
    /// How many Hex playouts of each kind to time
    #[arg(long, default_value_t = 500_000, requires = "hex", value_parser = clap::value_parser!(u32).range(1..))]
    playouts: u32,
}

/// Measures on one thread, and prints a table.
pub fn run(args: Args) -> anyhow::Result<()> {
    report(&args, &mut std::io::stdout())
}

/// Measures on one thread, writing each row as soon as it is known.
pub fn report(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    match args.hex {
        Some(size) => playouts(size, args.playouts, out),
        None => leaves(args.players, args.depth, out),
    }
}

fn leaves(players: u8, deepest: u8, out: &mut impl Write) -> anyhow::Result<()> {
    let game = Game::new(&Rules::chexs(players))?;
    writeln!(out, "depth         leaves   seconds  leaves a second")?;
    for depth in 1..=deepest {
        let (leaves, seconds) = timed(|| game.perft(depth));
        writeln!(out, "{depth:>5} {leaves:>14} {seconds:>9.3} {:>16.0}", leaves as f64 / seconds)?;
    }
    Ok(())
}

fn playouts(size: u8, count: u32, out: &mut impl Write) -> anyhow::Result<()> {
    // The rules know which sizes exist, and how to say so.
    Game::new(&Rules::hex(size))?;
    let (mut playout, mut rng) = (Playout::new(&Grid::new(size)), Rng::with_seed(1));
    writeln!(out, "playouts       Red wins   seconds  playouts a second")?;
    for (name, saves_bridges) in [("random", false), ("bridge-aware", true)] {
        let mut winner = || {
            playout.reset();
            if saves_bridges {
                playout.finish_saving_bridges(Colour::Red, None, &mut rng)
            } else {
                playout.finish_at_random(Colour::Red, &mut rng)
            }
        };
        let (red_wins, seconds) = timed(|| (0..count).filter(|_| winner() == Colour::Red).count());
        let (share, rate) = (100.0 * red_wins as f64 / f64::from(count), f64::from(count) / seconds);
        writeln!(out, "{name:<14} {share:>7.1}% {seconds:>9.3} {rate:>18.0}")?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64().max(1e-9))
}
