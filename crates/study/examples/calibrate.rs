//! Fits the chances of Chexs to self-play, and tests them on games that the fit has not seen.
//!
//! `cargo run --release --example calibrate -- GAMES` plays that many for each number of seats. Its models go into
//! `src/chances.rs`.

use std::time::Duration;

use hexhall_bots::chexs_analysis::{self, Question, Scores};
use hexhall_rules::{Game, Rules};
use hexhall_study::chances::Model;

const LEVEL: u8 = 2;
const POSITIONS_A_GAME: usize = 10;
const QUESTION: Question = Question { lines: 1, also: None, nodes: 4_000, time: Duration::MAX };

struct Sample {
    game: Game,
    scores: Scores,
    /// Each seat's share of the win.
    result: Vec<f32>,
    is_held_out: bool,
}

impl Sample {
    fn seats_in(&self) -> usize {
        (self.scores.waiting.len() + 1).max(2)
    }

    fn chances(&self, model: Model) -> Vec<f32> {
        model.chances(&self.game, &self.scores, self.scores.lines[0].1)
    }

    fn log_loss(&self, model: Model) -> f32 {
        let shares = self.chances(model).into_iter().zip(&self.result).filter(|(_, share)| **share > 0.0);
        shares.map(|(chance, share)| -share * chance.ln()).sum()
    }
}

fn play(
    seats: u8,
    is_held_out: bool,
    rng: &mut fastrand::Rng,
) -> Result<Vec<Sample>, Box<dyn std::error::Error>> {
    let (mut game, mut positions) = (Game::new(&Rules::chexs(seats))?, Vec::new());
    while let Some(mv) = hexhall_bots::choose(&game, LEVEL, Duration::MAX, rng.u64(..)) {
        positions.push(game.clone());
        game.play(mv)?;
    }
    let result = hexhall_study::evaluate(&game, Duration::ZERO).win;
    let sample = |game: Game| {
        Some(Sample {
            scores: chexs_analysis::score(&game, QUESTION)?,
            game,
            result: result.clone(),
            is_held_out,
        })
    };
    Ok(rng.choose_multiple(positions, POSITIONS_A_GAME).into_iter().filter_map(sample).collect())
}

fn fit(samples: &[&Sample]) -> Model {
    let mut model = Model { slope: 5.0, mover_offset: 0.0 };
    let loss = |model: &Model| samples.iter().map(|sample| sample.log_loss(*model)).sum::<f32>();
    let best = |models: Vec<Model>| {
        models.into_iter().map(|model| (loss(&model), model)).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    for _ in 0..3 {
        let slopes = (2..=100).map(|step| Model { slope: step as f32 / 2.0, ..model });
        model = best(slopes.collect()).map_or(model, |(_, model)| model);
        let offsets = (-20..=20).map(|step| Model { mover_offset: step as f32 / 500.0, ..model });
        model = best(offsets.collect()).map_or(model, |(_, model)| model);
    }
    model
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games: usize = std::env::args().nth(1).map_or(Ok(150), |games| games.parse())?;
    let (mut rng, mut samples) = (fastrand::Rng::with_seed(1), Vec::new());
    for seats in 2..=6 {
        for number in 0..games {
            samples.extend(play(seats, number % 3 == 0, &mut rng)?);
        }
        eprintln!("played {games} games with {seats} seats");
    }
    let for_seats_in = |count| {
        fit(&Vec::from_iter(
            samples.iter().filter(|sample| !sample.is_held_out && sample.seats_in() == count),
        ))
    };
    let models: Vec<Model> = (2..=6).map(for_seats_in).collect();
    models.iter().for_each(|model| println!("{model:?},"));

    println!("| Seats | Log loss | With equal chances | Calibration error |");
    for seats in 2..=6 {
        let tests = Vec::from_iter(
            samples.iter().filter(|sample| sample.is_held_out && sample.game.seats() == seats),
        );
        let (mut loss, mut equal, mut gaps, mut forecasts) = (0.0, 0.0, [0.0_f32; 5], 0.0);
        for sample in &tests {
            let model = models[sample.seats_in() - 2];
            (loss, equal) = (loss + sample.log_loss(model), equal + (sample.seats_in() as f32).ln());
            for (chance, share) in
                sample.chances(model).into_iter().zip(&sample.result).filter(|(chance, _)| *chance > 0.0)
            {
                gaps[((chance * 5.0) as usize).min(4)] += chance - share;
                forecasts += 1.0;
            }
        }
        let (count, error) = (tests.len() as f32, gaps.iter().map(|gap| gap.abs()).sum::<f32>() / forecasts);
        println!("| {seats} | {:.2} | {:.2} | {:.1} points |", loss / count, equal / count, 100.0 * error);
    }
    Ok(())
}
