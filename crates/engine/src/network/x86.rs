//! A layer's weighted sums in AVX-512 and AVX2 instructions.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, i32x8, i32x16, kernel};

use super::layer::{Activations, CHANNELS, Layer, Pass, RUNS, TILE};

/// Four channels of a cell as one word.
#[inline(always)]
fn four_channels(cell: &Activations, group: usize) -> i32 {
    i32::from_le_bytes(cell.as_chunks().0[group])
}

kernel!(
    pub fn apply_avx512(simd: Avx512, layer: &Layer, pass: Pass<'_>) {
        const VECTORS: usize = CHANNELS / 16;
        layer.apply_with(pass, |input, tile, offsets| {
            let mut sums = [[_mm512_setzero_si512(); VECTORS]; TILE];
            for (groups, &offset) in layer.weights.iter().zip(offsets) {
                let mut cells = [&input[0]; TILE];
                for place in 0..TILE {
                    cells[place] = &input[tile[place].wrapping_add(offset)];
                }
                for (group, weights) in groups.iter().enumerate() {
                    for place in 0..TILE {
                        let inputs = _mm512_set1_epi32(four_channels(cells[place], group));
                        for (vector, sum) in sums[place].iter_mut().enumerate() {
                            let weights = i8x64::from_slice(simd, &weights[64 * vector..][..64]);
                            *sum = _mm512_dpbusd_epi32(*sum, inputs, weights.into());
                        }
                    }
                }
            }
            let mut result = [[0; CHANNELS]; TILE];
            for (lanes, &sum) in result.as_flattened_mut().chunks_exact_mut(16).zip(sums.as_flattened()) {
                i32x16::simd_from(simd, sum).store_slice(lanes);
            }
            result
        });
    }
);

kernel!(
    pub fn apply_avx2(simd: Avx2, layer: &Layer, pass: Pass<'_>) {
        const VECTORS: usize = CHANNELS / 8;
        layer.apply_with(pass, |input, tile, offsets| {
            let mut result = [[0; CHANNELS]; TILE];
            // With two cells at a time, the compiler runs out of registers.
            for (index, result) in tile.iter().zip(&mut result) {
                let mut sums = [_mm256_setzero_si256(); VECTORS];
                for taps in RUNS {
                    let mut narrow = [_mm256_setzero_si256(); VECTORS];
                    for (groups, &offset) in layer.weights[taps.clone()].iter().zip(&offsets[taps]) {
                        let cell = &input[index.wrapping_add(offset)];
                        for (group, weights) in groups.iter().enumerate() {
                            let inputs = _mm256_set1_epi32(four_channels(cell, group));
                            for (vector, sum) in narrow.iter_mut().enumerate() {
                                let weights = i8x32::from_slice(simd, &weights[32 * vector..][..32]);
                                *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(inputs, weights.into()));
                            }
                        }
                    }
                    for (sum, narrow) in sums.iter_mut().zip(narrow) {
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(narrow, _mm256_set1_epi16(1)));
                    }
                }
                for (lanes, sum) in result.chunks_exact_mut(8).zip(sums) {
                    i32x8::simd_from(simd, sum).store_slice(lanes);
                }
            }
            result
        });
    }
);
