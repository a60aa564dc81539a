//! A round robin of pairs, by the circle method. The counts of first and second moves differ by one at most.

use super::Tables;

pub(super) fn rounds(entrants: usize) -> u32 {
    (entrants.next_multiple_of(2).max(2) - 1) as u32
}

/// `round` counts from 0. With an odd number of entrants, each rests once.
pub(super) fn round(seeding: &[usize], round: usize) -> Tables {
    let circle = rounds(seeding.len()) as usize;
    // The last of an even field stands outside the circle, and plays whoever would have rested.
    let mut first = Vec::from_iter([seeding.get(round), seeding.get(circle)].into_iter().flatten().copied());
    if round % 2 == 1 {
        first.reverse();
    }
    let across = |step: usize| {
        let (ahead, behind) = (seeding[(round + step) % circle], seeding[(round + circle - step) % circle]);
        if step % 2 == 1 { vec![behind, ahead] } else { vec![ahead, behind] }
    };
    std::iter::once(first).chain((1..=circle / 2).map(across)).collect()
}
