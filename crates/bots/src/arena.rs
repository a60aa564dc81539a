//! Seeded matches between the built-in levels.

use std::io::Write;

use anyhow::{Context, ensure};
use fastrand::Rng;
use hexhall_rules::{Game, Outcome, Reason, Rules};
use indicatif::{ProgressBar, ProgressStyle};

use crate::budget::Allowance;
use crate::level::Level;
use crate::score::interval;

/// A Chexs game is drawn after this many moves for each seat.
const MOST_MOVES_A_SEAT: usize = 400;

/// Play the built-in bots against each other
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game to play
    #[arg(value_enum)]
    game: Which,
    /// The level of each player: two for Hex, two to six for Chexs
    #[arg(required = true, value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::HIGHEST)))]
    levels: Vec<u8>,
    /// How many games to play; the players change seats after each
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The size of the Hex board [default: 11]
    #[arg(long)]
    size: Option<u8>,
    /// The share of its usual playouts, simulations or positions that each level gets
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u8).range(1..=100))]
    effort: u8,
    /// The same seed plays the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Which {
    Hex,
    Chexs,
}

#[derive(Clone, Default)]
struct Tally {
    won: u32,
    drawn: u32,
    lost: u32,
    /// One for a win, and an equal share of one for a draw.
    points: f64,
}

/// Plays the match and prints the scores.
pub fn run(args: Args) -> anyhow::Result<()> {
    let progress = ProgressBar::new(args.games.into())
        .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left")?);
    let report = play(&args, || progress.inc(1));
    progress.finish_and_clear();
    Ok(std::io::stdout().write_all(report?.as_bytes())?)
}

/// Plays the match, calling `played` after each game, and returns the table of scores.
pub fn play(args: &Args, mut played: impl FnMut()) -> anyhow::Result<String> {
    let start = Game::new(&rules(args)?)?;
    for &level in &args.levels {
        crate::check_level(start.rules().kind(), level).map_err(anyhow::Error::msg)?;
    }
    let players = args.levels.len();
    let mut tallies = vec![Tally::default(); players];
    let (mut seeds, mut moves) = (Rng::with_seed(args.seed), 0);
    for round in 0..args.games as usize {
        let player_in = |seat: usize| (seat + round) % players;
        let levels: Vec<_> = (0..players).map(|seat| Level::new(args.levels[player_in(seat)])).collect();
        let (outcome, length) = play_game(start.clone(), &levels, args.effort, &mut seeds.fork())?;
        for seat in 0..players {
            tallies[player_in(seat)].add(&outcome, seat);
        }
        moves += length;
        played();
    }
    let Args { games, effort, seed, .. } = args;
    let mut report = format!(
        "{games} games of {} moves on average, effort {effort}%, seed {seed}\n",
        moves / *games as usize
    );
    report += "level    won  drawn   lost   score  95% interval\n";
    for (level, tally) in args.levels.iter().zip(&tallies) {
        let Tally { won, drawn, lost, points } = tally;
        let score = points / f64::from(*games);
        let [low, high] = interval(score, *games);
        let [score, low, high] = [score, low, high].map(|share| 100.0 * share);
        report +=
            &format!("{level:>5} {won:>6} {drawn:>6} {lost:>6} {score:>6.1}%  {low:.1}% to {high:.1}%\n");
    }
    Ok(report)
}

fn rules(args: &Args) -> anyhow::Result<Rules> {
    let players = args.levels.len();
    match args.game {
        Which::Hex => {
            ensure!(players == 2, "Hex needs two levels, not {players}");
            Ok(Rules::hex(args.size.unwrap_or(11)))
        }
        Which::Chexs => {
            ensure!((2..=6).contains(&players), "Chexs needs two to six levels, not {players}");
            ensure!(args.size.is_none(), "--size is for Hex: in Chexs the number of players sets the board");
            Ok(Rules::chexs(players as u8))
        }
    }
}

/// The result and the number of moves.
fn play_game(
    mut game: Game,
    levels: &[&Level],
    effort: u8,
    rng: &mut Rng,
) -> anyhow::Result<(Outcome, usize)> {
    let mut moves = 0;
    while let Some(seat) = game.turn() {
        if moves >= MOST_MOVES_A_SEAT * levels.len()
            && let Some(draw) = game.draw(Reason::MoveLimit)
        {
            return Ok((draw, moves));
        }
        let mv = crate::choose_within(&game, levels[seat.index()], Allowance::Effort(effort), rng);
        game.play(mv.context("a bot found no move")?).context("a bot chose an illegal move")?;
        moves += 1;
    }
    Ok((game.outcome().context("a game stopped without a result")?, moves))
}

impl Tally {
    fn add(&mut self, outcome: &Outcome, seat: usize) {
        if outcome.ranks[seat] != 1 {
            self.lost += 1;
            return;
        }
        *(if outcome.winner.is_some() { &mut self.won } else { &mut self.drawn }) += 1;
        self.points += 1.0 / outcome.ranks.iter().filter(|&&rank| rank == 1).count() as f64;
    }
}
