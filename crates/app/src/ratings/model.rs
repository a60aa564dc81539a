//! How results become ratings: Glicko, with a table's results counted as games against each rival.

use std::cmp::Ordering;

use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko_rating_period};

/// Where everyone starts.
pub const FIRST_RATING: f64 = 1500.0;
/// A rating with a greater deviation is provisional.
pub const SETTLED_DEVIATION: f64 = 120.0;

/// An estimate of a player's strength.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// On the Elo scale, where 400 points mean odds of 10 to 1.
    pub rating: f64,
    /// Its standard deviation.
    pub deviation: f64,
}

/// The numbers that can be tuned. `examples/ratings.rs` compares them on simulated players.
#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// A newcomer's deviation, and the most that anyone's grows to or counts as.
    pub first_deviation: f64,
    /// How far strength is taken to wander with each game.
    pub game_drift: f64,
    /// The same for each whole week without one.
    pub weekly_drift: f64,
    /// One player's results at one table are far from independent, so each counts as the number of rivals to this power.
    pub rival_weight: f64,
}

impl Model {
    /// What a server uses.
    pub const TUNED: Self =
        Self { first_deviation: 250.0, game_drift: 10.0, weekly_drift: 15.0, rival_weight: -0.5 };

    /// Before any game.
    pub fn newcomer(self) -> Estimate {
        Estimate { rating: FIRST_RATING, deviation: self.first_deviation }
    }

    /// After this many weeks without a game.
    pub fn after_absence(self, old: Estimate, weeks: u32) -> Estimate {
        let deviation = old.deviation.hypot(self.weekly_drift * f64::from(weeks).sqrt());
        Estimate { deviation: deviation.min(self.first_deviation).max(old.deviation), ..old }
    }

    /// Each seat's estimate after a game with these ranks, in which lower is better.
    pub fn after_game(self, before: &[Estimate], ranks: &[u8]) -> Vec<Estimate> {
        let weight = (before.len() as f64 - 1.0).powf(self.rival_weight);
        let seats = || {
            before
                .iter()
                .map(|old| GlickoRating {
                    rating: old.rating,
                    deviation: old.deviation.min(self.first_deviation).hypot(self.game_drift),
                })
                .zip(ranks)
                .enumerate()
        };
        let after = seats().map(|(seat, (own, rank))| {
            let outcome = |other: &u8| match rank.cmp(other) {
                Ordering::Less => Outcomes::WIN,
                Ordering::Equal => Outcomes::DRAW,
                Ordering::Greater => Outcomes::LOSS,
            };
            let results: Vec<_> = seats()
                .filter(|(other, _)| *other != seat)
                .map(|(_, (rival, rank))| (rival, outcome(rank)))
                .collect();
            let full = glicko_rating_period(&own, &results, &GlickoConfig { c: 0.0 });
            let variance =
                1.0 / (own.deviation.powi(-2) + weight * (full.deviation.powi(-2) - own.deviation.powi(-2)));
            let rating = own.rating + weight * (full.rating - own.rating) * variance / full.deviation.powi(2);
            Estimate { rating, deviation: variance.sqrt() }
        });
        after.collect()
    }
}

impl Estimate {
    /// Whether it is too uncertain to rank.
    pub fn is_provisional(self) -> bool {
        self.deviation > SETTLED_DEVIATION
    }
}
