//! `hexhall match`: two Hex engines play each opening from both sides.

mod entrant;
mod openings;
mod record;
mod tally;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use hexhall_rules::{Game, HexRules, Move, Reason, Rules, Seat, Swap};

use crate::engine::{Choice, Times, Turn};
use crate::text::{clean_error, report};
use crate::{describe, stop};
use entrant::{Entrant, Who};
use openings::Openings;
use record::Played;
use tally::Tally;

/// Play a match between two GTP Hex engines or built-in levels
#[derive(clap::Args)]
pub struct Args {
    /// A built-in level from 1 to 6, or an engine's command line in quotes
    #[arg(value_parser = Who::parse)]
    first: Who,
    /// Its rival, given in the same way
    #[arg(value_parser = Who::parse)]
    second: Who,
    /// Cells a side of the board, from 2 to 53
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u8).range(2..=53))]
    size: u8,
    #[command(flatten)]
    openings: Openings,
    /// How many games to play: an even number [default: two for each opening]
    #[arg(long, value_name = "N", value_parser = even_count)]
    games: Option<usize>,
    #[command(flatten)]
    times: Times,
    /// Write each game to this new file as it ends
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Orders the default openings, and seeds the built-in levels
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn even_count(text: &str) -> Result<usize, &'static str> {
    let count =
        text.parse().ok().filter(|count: &usize| (2..=1_000_000).contains(count) && count.is_multiple_of(2));
    count.ok_or("expected an even number up to a million, as each opening is played from both sides")
}

/// Plays the match, and prints its result: if it is stopped, the result so far.
pub async fn run(args: Args) -> Result<()> {
    let mut tally = Tally::default();
    let outcome = tokio::select! {
        biased;
        Ok(()) = stop::signal() => Err(anyhow::anyhow!("stopped")),
        outcome = play_match(args, &mut tally) => outcome.map_err(clean_error),
    };
    tally.lines().into_iter().for_each(report);
    outcome
}

async fn play_match(args: Args, tally: &mut Tally) -> Result<()> {
    let rules = Rules::Hex(HexRules::new(args.size, Swap::None, false));
    let mut rng = Rng::with_seed(args.seed);
    let openings = args.openings.list(&rules, &mut rng)?;
    let mut entrants = [
        Entrant::start(args.first, args.size, &args.times).await.context("the first engine cannot play")?,
        Entrant::start(args.second, args.size, &args.times).await.context("the second engine cannot play")?,
    ];
    if entrants[0].name == entrants[1].name {
        entrants.iter_mut().zip(1..).for_each(|(entrant, number)| entrant.name += &format!(" #{number}"));
    }
    tally.names = entrants.each_ref().map(|entrant| entrant.name.clone());
    let create =
        |path: &PathBuf| File::create_new(path).with_context(|| format!("cannot create {}", path.display()));
    let mut file = args.sgf.as_ref().map(create).transpose()?;

    let games = args.games.unwrap_or(2 * openings.len());
    for index in 0..games {
        let (opening, red) = (&openings[index / 2 % openings.len()], index % 2);
        let played = play_game(&rules, opening, &mut entrants, red, &args.times, &mut rng, tally).await?;
        tally.add(&played, red);
        let game = record::exported(&played, index + 1, [&entrants[red].name, &entrants[1 - red].name]);
        if let Some(file) = &mut file {
            file.write_all(hexhall_records::sgf(&game)?.as_bytes()).context("cannot write the SGF")?;
        }
        let (ending, [won, lost]) = (describe::ending(&game.state.summary), tally.wins);
        report(format!("Game {} of {games}, from {}: {ending} {won}-{lost}", index + 1, opening.join(" ")));
        played.fault.iter().for_each(|fault| report(format!("  {fault}")));
    }
    for entrant in entrants {
        entrant.quit().await;
    }
    Ok(())
}

/// The entrant numbered `red` has seat 0.
async fn play_game(
    rules: &Rules,
    opening: &[String],
    entrants: &mut [Entrant; 2],
    red: usize,
    times: &Times,
    rng: &mut Rng,
    tally: &mut Tally,
) -> Result<Played> {
    let (mut game, mut moves) = (Game::new(rules)?, opening.to_vec());
    for mv in opening {
        game.play(game.parse(mv)?)?;
    }
    let (mut has_restarted, mut fault) = ([false; 2], None);
    while let Some(seat) = game.turn() {
        let mover = if seat == Seat(0) { red } else { 1 - red };
        let (turn, start) = (Turn::new(rules, &moves, times.move_time())?, std::time::Instant::now());
        let choice = entrants[mover].choose(turn, &mut has_restarted[mover], rng.u64(..)).await;
        tally.add_move(mover, start.elapsed());
        fault = match choice {
            Ok(Choice::Move(mv)) => {
                game.play(game.parse(&mv)?)?;
                moves.push(mv);
                continue;
            }
            Ok(Choice::Resign) => None,
            Ok(Choice::Forbidden(why)) => Some(format!("{why}.")),
            Err(error) => Some(format!("{} failed: {error:#}.", entrants[mover].name)),
        };
        game.play(Move::resign(seat))?;
    }
    let mut outcome = game.outcome().context("a game stopped without a result")?;
    if fault.is_some() {
        outcome.reason = Reason::Forfeit;
    }
    Ok(Played { game, moves, outcome, fault })
}
