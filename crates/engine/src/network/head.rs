//! From the last layer's channels to the policy and the value.

use super::layer::{Activations, CHANNELS, ONE};
use super::layout::Layout;
use super::{Evaluation, softmax};
use crate::Board;

const HIDDEN: usize = 64;

pub struct Head {
    pub policy: [f32; CHANNELS],
    /// For each channel's mean over the board, then each channel's maximum.
    pub hidden: Vec<[f32; HIDDEN]>,
    pub hidden_biases: [f32; HIDDEN],
    pub value: [f32; HIDDEN],
}

impl Head {
    /// Always inlined, so that it is compiled for each set of vector instructions.
    #[inline(always)]
    pub fn evaluate(
        &self,
        board: &Board,
        layout: &Layout,
        cells: &[Activations],
        temperature: f32,
    ) -> Evaluation {
        let mut policy = Vec::with_capacity(layout.indices.len());
        for cell in board.empty_cells() {
            policy.push((cell, self.logit(&cells[layout.indices[usize::from(cell)]]) / temperature));
        }
        softmax(&mut policy);
        Evaluation { value: self.value(cells, layout.indices.len()), policy }
    }

    #[inline(always)]
    fn logit(&self, cell: &Activations) -> f32 {
        // Eight running sums, which the compiler can keep in vectors.
        let mut sums = [0.0; 8];
        for channel in 0..CHANNELS {
            sums[channel % 8] += self.policy[channel] * f32::from(cell[channel]);
        }
        sums.iter().sum::<f32>() / f32::from(ONE)
    }

    /// The frame's cells are zeros, and are not in the count.
    #[inline(always)]
    fn value(&self, cells: &[Activations], count: usize) -> f32 {
        let (mut totals, mut maxima) = ([0u32; CHANNELS], [0u8; CHANNELS]);
        for cell in cells {
            for channel in 0..CHANNELS {
                totals[channel] += u32::from(cell[channel]);
                maxima[channel] = maxima[channel].max(cell[channel]);
            }
        }
        let pooled = totals.map(|total| total as f32 / count as f32).into_iter().chain(maxima.map(f32::from));
        let mut hidden = self.hidden_biases;
        for (input, weights) in pooled.zip(&self.hidden) {
            let input = input / f32::from(ONE);
            hidden.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        let logit: f32 = hidden.iter().zip(&self.value).map(|(sum, weight)| sum.max(0.0) * weight).sum();
        (logit / 2.0).tanh()
    }
}
