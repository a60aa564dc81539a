//! How well the rating model predicts the games of simulated players, whose strength is known, and how well it
//! would with each of its numbers halved or doubled: `cargo run --release --example ratings`.

use std::f64::consts::{LN_10, PI, TAU};

use fastrand::Rng;
use hexhall_app::rating_model::{Estimate, FIRST_RATING, Model};

const CLUBS: u64 = 20;
const PLAYERS: usize = 60;
const WEEKS: u32 = 104;
/// How strengths are spread, and how far one wanders in a week.
const SPREAD: f64 = 300.0;
const WEEKLY_CHANGE: f64 = 15.0;
/// Rating points for each unit of log odds.
const SCALE: f64 = 400.0 / LN_10;

struct Player {
    strength: f64,
    /// The chance of coming in a week.
    keenness: f64,
    joins: u32,
    estimate: Estimate,
    games: u32,
    last_week: u32,
}

#[derive(Default)]
struct Mean(f64, f64);

impl Mean {
    fn add(&mut self, value: f64) {
        *self = Self(self.0 + value, self.1 + 1.0);
    }

    fn get(&self) -> f64 {
        self.0 / self.1
    }
}

#[derive(Default)]
struct Scores {
    loss: Mean,
    loss_knowing_strengths: Mean,
    right: Mean,
    right_knowing_strengths: Mean,
    squared_error: Mean,
    within_two_deviations: Mean,
    games_to_settle: Mean,
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()
}

/// The chance that a player who is this far ahead wins, given how uncertain that is.
fn chance(ahead: f64, deviation: f64) -> f64 {
    1.0 / (1.0 + (-ahead / SCALE / (1.0 + 3.0 * (deviation / SCALE / PI).powi(2)).sqrt()).exp())
}

fn play(model: Model, table: &mut [&mut Player], week: u32, rng: &mut Rng, scores: &mut Scores) {
    let before = Vec::from_iter(
        table.iter().map(|player| model.after_absence(player.estimate, week - player.last_week)),
    );
    // With Gumbel noise, each pair's odds are those of the Elo scale.
    let form = Vec::from_iter(table.iter().map(|player| player.strength - SCALE * (-rng.f64().ln()).ln()));
    let ranks =
        Vec::from_iter(form.iter().map(|own| 1 + form.iter().filter(|other| *other > own).count() as u8));
    for (winner, loser) in (0..table.len())
        .flat_map(|one| (0..table.len()).map(move |other| (one, other)))
        .filter(|(one, other)| ranks[*one] < ranks[*other])
    {
        let predicted = chance(
            before[winner].rating - before[loser].rating,
            before[winner].deviation.hypot(before[loser].deviation),
        );
        let known = chance(table[winner].strength - table[loser].strength, 0.0);
        scores.loss.add(-predicted.ln());
        scores.loss_knowing_strengths.add(-known.ln());
        scores.right.add(if predicted == 0.5 { 0.5 } else { predicted.round() });
        scores.right_knowing_strengths.add(known.round());
    }
    for (player, after) in table.iter_mut().zip(model.after_game(&before, &ranks)) {
        if player.estimate.is_provisional() && !after.is_provisional() && player.games < 100 {
            scores.games_to_settle.add(f64::from(player.games + 1));
        }
        (player.estimate, player.games, player.last_week) = (after, player.games + 1, week);
    }
}

fn simulate(model: Model, seats: usize) -> Scores {
    let mut scores = Scores::default();
    for club in 0..CLUBS {
        let rng = &mut Rng::with_seed(club);
        let mut players = Vec::from_iter((0..PLAYERS).map(|number| Player {
            strength: FIRST_RATING + SPREAD * normal(rng),
            keenness: 0.1 + 0.8 * rng.f64(),
            joins: if number % 2 == 0 { 0 } else { rng.u32(..WEEKS) },
            estimate: model.newcomer(),
            games: 0,
            last_week: 0,
        }));
        for week in 0..WEEKS {
            players.iter_mut().for_each(|player| player.strength += WEEKLY_CHANGE * normal(rng));
            let mut present = Vec::from_iter(
                players.iter_mut().filter(|player| player.joins <= week && rng.f64() < player.keenness),
            );
            for _ in 0..3 {
                rng.shuffle(&mut present);
                present.chunks_exact_mut(seats).for_each(|table| play(model, table, week, rng, &mut scores));
            }
        }
        // Only differences mean anything, so the club's mean error is taken off.
        players.retain(|player| !player.estimate.is_provisional());
        let offset = players.iter().map(|player| player.estimate.rating - player.strength).sum::<f64>()
            / players.len() as f64;
        for player in players {
            let (now, error) = (
                model.after_absence(player.estimate, WEEKS - player.last_week),
                player.estimate.rating - player.strength - offset,
            );
            scores.squared_error.add(error * error);
            scores.within_two_deviations.add(f64::from(error.abs() < 2.0 * now.deviation));
        }
    }
    scores
}

fn main() {
    let tuned = Model::TUNED;
    for seats in [2, 3, 6] {
        let scores = simulate(tuned, seats);
        println!("{seats} seats");
        println!(
            "  log loss {:.4}, and {:.4} knowing the strengths",
            scores.loss.get(),
            scores.loss_knowing_strengths.get()
        );
        println!(
            "  favourite ahead {:.1}%, and {:.1}% knowing them",
            100.0 * scores.right.get(),
            100.0 * scores.right_knowing_strengths.get()
        );
        println!("  settled after {:.0} games", scores.games_to_settle.get());
        println!(
            "  then off by {:.0}, and {:.0}% within two deviations",
            scores.squared_error.get().sqrt(),
            100.0 * scores.within_two_deviations.get()
        );
        for factor in [0.5, 2.0] {
            let others = [
                (
                    "first_deviation",
                    Model { first_deviation: (tuned.first_deviation * factor).min(350.0), ..tuned },
                ),
                ("game_drift", Model { game_drift: tuned.game_drift * factor, ..tuned }),
                ("weekly_drift", Model { weekly_drift: tuned.weekly_drift * factor, ..tuned }),
                ("rival_weight", Model { rival_weight: tuned.rival_weight * factor, ..tuned }),
            ];
            println!(
                "  times {factor}: {}",
                others
                    .map(|(name, model)| format!("{name} {:.4}", simulate(model, seats).loss.get()))
                    .join(", ")
            );
        }
    }
}
