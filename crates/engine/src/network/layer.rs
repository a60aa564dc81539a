//! One convolution over a cell and its six neighbours, in 8-bit integers.

use std::ops::Range;

use fearless_simd::Level;

use super::layout::Layout;

/// The width of the input and of every layer.
pub const CHANNELS: usize = 32;
/// A cell and its neighbours.
pub const TAPS: usize = 7;
/// The activation that stands for 1.
pub const ONE: u8 = 32;
/// The most that an activation may be.
const CEILING: i32 = 127;
/// AVX2 adds up each of these runs of taps in 16 bits, which takes half the multiplications of 32.
pub const RUNS: [Range<usize>; 2] = [0..3, 3..TAPS];
/// The cells that are computed together, so that each weight is loaded once for all of them.
pub const TILE: usize = 8;

/// One cell's channels.
pub type Activations = [u8; CHANNELS];
/// Four input channels' weights for each output channel, which is the order that vector instructions want.
pub type WeightGroup = [i8; 4 * CHANNELS];
/// A tile's weighted sums.
pub type Sums = [[i32; CHANNELS]; TILE];

/// Aligned, so that no vector of weights straddles two cache lines.
#[repr(C, align(64))]
pub struct Layer {
    pub weights: [[WeightGroup; CHANNELS / 4]; TAPS],
    /// What one step of each output channel's weights is worth, in 65,536ths.
    pub scales: [i32; CHANNELS],
    /// In 65,536ths of a step of activation.
    pub biases: [i32; CHANNELS],
}

/// What a layer reads and writes, by the layout's indices.
pub struct Pass<'a> {
    pub layout: &'a Layout,
    pub input: &'a [Activations],
    /// What it holds beforehand is added to the result, if the layer ends a residual block.
    pub output: &'a mut [Activations],
    pub is_residual: bool,
}

impl Layer {
    /// Whether no input can overflow a 16-bit sum. Each takes two of every four input channels, over one run.
    pub fn fits_16_bits(&self) -> bool {
        RUNS.into_iter().all(|taps| {
            (0..2 * CHANNELS).all(|lane| {
                let groups = self.weights[taps.clone()].as_flattened();
                let weights =
                    groups.iter().flat_map(|group| &group[2 * lane..][..2]).map(|&weight| i32::from(weight));
                let (gains, losses) = weights
                    .fold((0, 0), |(gains, losses), weight| (gains + weight.max(0), losses - weight.min(0)));
                gains.max(losses) * CEILING <= i16::MAX.into()
            })
        })
    }

    /// Applies the layer with the best instructions of `level`. All give the same result.
    pub fn apply(&self, level: Level, pass: Pass) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = level.as_avx512() {
            return super::x86::apply_avx512(avx512, self, pass);
        } else if let Some(avx2) = level.as_avx2() {
            return super::x86::apply_avx2(avx2, self, pass);
        }
        let _ = level;
        self.apply_portable(pass);
    }

    pub fn apply_portable(&self, pass: Pass) {
        // With each output channel's weights side by side, the compiler vectorises the dot products.
        let mut rows = [[0i16; TAPS * CHANNELS]; CHANNELS];
        for (group, weights) in self.weights.as_flattened().iter().enumerate() {
            for (row, four) in rows.iter_mut().zip(weights.as_chunks::<4>().0) {
                row[4 * group..][..4].copy_from_slice(&four.map(i16::from));
            }
        }
        self.apply_with(pass, |input, tile, offsets| {
            tile.map(|index| {
                let patch = offsets.map(|offset| input[index.wrapping_add(offset)].map(i16::from));
                let products = |row: &[i16]| {
                    row.iter().zip(patch.as_flattened()).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
                };
                std::array::from_fn(|channel| products(&rows[channel]))
            })
        });
    }

    /// Applies the layer, given a way to find the sums for a tile of indices from the offset of each tap.
    #[inline(always)]
    pub fn apply_with(
        &self,
        pass: Pass,
        sums: impl Fn(&[Activations], &[usize; TILE], &[usize; TAPS]) -> Sums,
    ) {
        let mut offsets = [0; TAPS];
        offsets[1..].copy_from_slice(&pass.layout.offsets);
        let kept = i32::from(pass.is_residual);
        for indices in pass.layout.indices.chunks(TILE) {
            let tile = std::array::from_fn(|place| indices[place.min(indices.len() - 1)]);
            for (&index, sums) in indices.iter().zip(&sums(pass.input, &tile, &offsets)) {
                let mut output = pass.output[index];
                for channel in 0..CHANNELS {
                    let scaled =
                        sums[channel].wrapping_mul(self.scales[channel]).wrapping_add(self.biases[channel]);
                    output[channel] =
                        ((scaled >> 16) + kept * i32::from(output[channel])).clamp(0, CEILING) as u8;
                }
                pass.output[index] = output;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::network::Network;

    #[test]
    fn vector_instructions_give_the_portable_result() {
        let (layout, mut rng) = (&Layout::new(&Board::new(5), false), fastrand::Rng::with_seed(1));
        let input: &Vec<Activations> =
            &(0..layout.area()).map(|_| [0; CHANNELS].map(|_| rng.u8(..128))).collect();
        let layer = &Network::built_in().first;
        let result = |apply: &dyn Fn(Pass)| {
            let mut output = input.clone();
            apply(Pass { layout, input, output: &mut output, is_residual: true });
            output
        };
        let portable = result(&|pass| layer.apply_portable(pass));
        assert_ne!(&portable, input);
        assert_eq!(result(&|pass| layer.apply(Level::new(), pass)), portable);
        // A processor with AVX-512 would never choose this by itself.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            assert_eq!(result(&|pass| layer.apply(Level::Avx2(avx2), pass)), portable);
        }
    }
}
