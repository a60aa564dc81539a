//! Choosing a move and a better policy from few simulations, by sequential halving with Gumbel noise
//! (Danihelka and others, "Policy improvement by planning with Gumbel", 2022).

use fastrand::Rng;
use hexhall_engine::network::{Evaluation, softmax};
use hexhall_engine::search::Search;
use hexhall_engine::{Board, Cell};

/// How many logits a move gains for each unit by which its value is higher.
const VALUE_WEIGHT: f32 = 12.0;

pub struct Choice {
    pub cell: Cell,
    /// The position's value after the search, for the mover.
    pub value: f32,
    /// What the network should have said.
    pub policy: Vec<(Cell, f32)>,
}

pub fn choose(
    search: &mut Search,
    board: &Board,
    prior: &Evaluation,
    simulations: u32,
    rng: &mut Rng,
) -> Choice {
    let value_of = |search: &Search, cell: Cell| search.value(&board.after(cell)).map(|value| -value);
    let mut candidates: Vec<(Cell, f32)> =
        prior.policy.iter().map(|&(cell, prior)| (cell, logit(prior) + gumbel_noise(rng))).collect();
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    candidates.truncate((simulations as usize / 4).clamp(4, 16));
    let rounds = candidates.len().next_power_of_two().ilog2().max(1);
    for _ in 0..rounds {
        for &(cell, _) in &candidates {
            let child = board.after(cell);
            (0..(simulations / rounds / candidates.len() as u32).max(1))
                .for_each(|_| search.simulate(&child));
        }
        let score =
            |&(cell, noisy): &(Cell, f32)| noisy + VALUE_WEIGHT * value_of(search, cell).unwrap_or(-1.0);
        candidates.sort_by(|a, b| score(b).total_cmp(&score(a)));
        candidates.truncate(candidates.len().div_ceil(2));
    }

    // A move that was not searched counts as the mean of those that were.
    let values: Vec<Option<f32>> = prior.policy.iter().map(|&(cell, _)| value_of(search, cell)).collect();
    let searched =
        || prior.policy.iter().zip(&values).filter_map(|(&(_, prior), &value)| Some((prior + 1e-9, value?)));
    let mean = searched().map(|(prior, value)| prior * value).sum::<f32>()
        / searched().map(|(prior, _)| prior).sum::<f32>();
    let improved = |(&(cell, prior), value): (&(Cell, f32), &Option<f32>)| {
        (cell, logit(prior) + VALUE_WEIGHT * value.unwrap_or(mean))
    };
    let mut policy: Vec<_> = prior.policy.iter().zip(&values).map(improved).collect();
    softmax(&mut policy);
    let cell = candidates[0].0;
    Choice { cell, value: value_of(search, cell).unwrap_or(mean), policy }
}

fn logit(probability: f32) -> f32 {
    probability.max(1e-9).ln()
}

pub fn gumbel_noise(rng: &mut Rng) -> f32 {
    -(-rng.f64().max(f64::MIN_POSITIVE).ln()).ln() as f32
}
