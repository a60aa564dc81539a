//! A small residual network that rates a position and its moves, on a board of any size.

mod features;
mod file;
mod head;
mod layer;
mod layout;
mod routes;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use crate::{Board, Cell};
use head::Head;
use layer::{Activations, CHANNELS, Layer, Pass};
use layout::Layout;
pub use layout::cells_in_view_order;

/// A policy and value network.
pub struct Network {
    first: Layer,
    blocks: Vec<[Layer; 2]>,
    last: Layer,
    head: Head,
}

/// What the network makes of a position.
pub struct Evaluation {
    /// From -1 to 1, for the colour to move.
    pub value: f32,
    /// Each empty cell, with the probability that it is the best move.
    pub policy: Vec<(Cell, f32)>,
}

impl Network {
    /// The network that is embedded in the program.
    pub fn built_in() -> &'static Network {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("../../weights.bin")).expect("the embedded weights are whole")
        });
        &BUILT_IN
    }

    /// Rates a position and its moves. Seen turned half round, it gets a second opinion. A temperature
    /// above 1 flattens the policy.
    pub fn evaluate(&self, board: &Board, is_turned: bool, temperature: f32) -> Evaluation {
        let (level, layout) = (Level::new(), &Layout::new(board, is_turned));
        let apply = |layer: &Layer, input: &[Activations], output: &mut [Activations], is_residual| {
            layer.apply(level, Pass { layout, input, output, is_residual });
        };
        let mut scratch = features::encode(board, layout);
        let mut trunk = vec![[0; CHANNELS]; layout.area()];
        apply(&self.first, &scratch, &mut trunk, false);
        for [inner, outer] in &self.blocks {
            apply(inner, &trunk, &mut scratch, false);
            apply(outer, &scratch, &mut trunk, true);
        }
        apply(&self.last, &trunk, &mut scratch, false);

        dispatch!(level, _ => self.head.evaluate(board, layout, &scratch, temperature))
    }
}

/// Turns logits into probabilities.
pub fn softmax(moves: &mut [(Cell, f32)]) {
    let highest = moves.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
    moves.iter_mut().for_each(|(_, logit)| *logit = (*logit - highest).exp());
    let total: f32 = moves.iter().map(|&(_, weight)| weight).sum();
    moves.iter_mut().for_each(|(_, weight)| *weight /= total);
}

/// The network's input as a trainer reads it: each cell's planes, in [`cells_in_view_order`].
pub fn input_planes(board: &Board) -> Vec<u8> {
    let layout = Layout::new(board, false);
    let planes = features::encode(board, &layout);
    cells_in_view_order(board).flat_map(|cell| planes[layout.indices[usize::from(cell)]]).collect()
}
