//! Turns the scores of a Chexs search into each seat's chance. A draw counts as a shared win.

use hexhall_bots::chexs_analysis::Scores;
use hexhall_rules::Game;

/// What is not proved is never shown as certain.
const DOUBT: f32 = 0.002;

/// A softmax over the seats' scores, each as a share of the material on the board.
#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// How much a score counts.
    pub slope: f32,
    /// What is added to the mover's share, whose score comes from another search than the others'.
    pub mover_offset: f32,
}

/// For two to six seats still in, as `examples/calibrate.rs` fits them.
const FITTED: [Model; 5] = [
    Model { slope: 7.0, mover_offset: -0.002 },
    Model { slope: 3.5, mover_offset: -0.028 },
    Model { slope: 4.0, mover_offset: -0.014 },
    Model { slope: 3.5, mover_offset: -0.02 },
    Model { slope: 4.0, mover_offset: -0.024 },
];

impl Model {
    /// The model for the position that was scored.
    pub fn fitted(scores: &Scores) -> Model {
        FITTED[scores.waiting.len().saturating_sub(1)]
    }

    /// Each seat's chance, if the mover plays a move with this score.
    pub fn chances(self, game: &Game, scores: &Scores, score: i32) -> Vec<f32> {
        let share = |score: i32| score as f32 / scores.material as f32;
        let weight = |seat| {
            let waiting = scores.waiting.iter().find(|(waiting, _)| *waiting == seat);
            let share = match waiting {
                _ if game.turn() == Some(seat) => share(score) + self.mover_offset,
                _ if !game.is_in(seat) => f32::NEG_INFINITY,
                Some((_, score)) => share(*score),
                None => 0.0,
            };
            self.slope * share
        };
        let weights: Vec<f32> = (0..game.seats()).map(hexhall_rules::Seat).map(weight).collect();
        let greatest = weights.iter().copied().fold(f32::MIN, f32::max);
        let odds = |weight: &f32| if weight.is_finite() { (weight - greatest).exp() + DOUBT } else { 0.0 };
        let total: f32 = weights.iter().map(odds).sum();
        weights.iter().map(|weight| odds(weight) / total).collect()
    }
}
