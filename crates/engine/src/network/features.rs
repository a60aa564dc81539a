//! The network's input. A small network sees only a few cells far, so it is told what is joined to what.
//!
//! | Planes | For each cell |
//! |---|---|
//! | 0 to 3 | The mover's stone, the rival's stone, empty, on the board |
//! | 4 to 17 | The mover's routes: five planes for each of its sides, then four for both |
//! | 18 to 31 | The same for the rival |

use hexhall_rules::internal::Colour;

use super::layer::{Activations, CHANNELS, ONE};
use super::layout::Layout;
use super::routes::{Routes, UNREACHED};
use crate::Board;
use crate::bit_set::BitSet;

/// Longer distances than this all look alike.
const FAR: u8 = 8;

/// The planes at each index of the layout. The frame is all zeros.
pub fn encode(board: &Board, layout: &Layout) -> Vec<Activations> {
    match layout.area().div_ceil(64) {
        ..=3 => encode_with::<3>(board, layout),
        4 => encode_with::<4>(board, layout),
        5..=8 => encode_with::<8>(board, layout),
        _ => encode_with::<{ (Board::LARGEST as usize + 2).pow(2).div_ceil(64) }>(board, layout),
    }
}

fn encode_with<const W: usize>(board: &Board, layout: &Layout) -> Vec<Activations> {
    let mut planes = vec![[0; CHANNELS]; layout.area()];
    let mover = board.to_move();
    let [mut own, mut rivals, mut empty] = [BitSet::<W>::EMPTY; 3];
    for (cell, &index) in board.cells().zip(&layout.indices) {
        let stone = board.stone(cell);
        let flags = [stone == Some(mover), stone == Some(mover.rival()), stone.is_none(), true];
        planes[index][..4].copy_from_slice(&flags.map(flag));
        own.insert_if(index, flags[0]);
        rivals.insert_if(index, flags[1]);
        empty.insert_if(index, flags[2]);
    }
    encode_routes::<W, 4>(board, mover, &Routes { layout, own, empty }, &mut planes);
    encode_routes::<W, 18>(board, mover.rival(), &Routes { layout, own: rivals, empty }, &mut planes);
    planes
}

/// Fills one colour's 14 planes, from `FIRST` on.
fn encode_routes<const W: usize, const FIRST: usize>(
    board: &Board,
    colour: Colour,
    routes: &Routes<W>,
    planes: &mut [Activations],
) {
    let layout = routes.layout;
    let distances = [0, 1].map(|side| {
        let mut line = BitSet::EMPTY;
        board.side(colour, side).for_each(|cell| line.insert_if(layout.indices[usize::from(cell)], true));
        let first = FIRST + 5 * (side ^ usize::from(layout.is_turned));
        line.for_each(|index| planes[index][first] = ONE);
        routes.touching(line).for_each(|index| planes[index][first + 1] = ONE);
        let distances = routes.distances(line);
        for &index in &layout.indices {
            let distance = distances[index];
            let values = [flag(distance == 0), flag(distance <= 1), nearness(distance)];
            planes[index][first + 2..first + 5].copy_from_slice(&values);
        }
        distances
    });
    let mut through: Vec<u8> = distances[0].iter().zip(&distances[1]).map(|(a, b)| a + b).collect();
    routes.empty.for_each(|index| through[index] += 1);
    let shortest = through.iter().fold(UNREACHED - 2, |shortest, &length| shortest.min(length));
    for &index in &layout.indices {
        let detour = through[index] - shortest;
        let values = [flag(detour == 0), flag(detour <= 1), flag(shortest == 0), nearness(shortest)];
        planes[index][FIRST + 10..FIRST + 14].copy_from_slice(&values);
    }
}

fn flag(is_set: bool) -> u8 {
    ONE * u8::from(is_set)
}

fn nearness(distance: u8) -> u8 {
    FAR.saturating_sub(distance) * (ONE / 4)
}
