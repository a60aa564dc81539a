//! Tables of three to six, by local search: as many new rivals, from as many new seats, as it can find.

use fastrand::Rng;

use super::Tables;
use super::history::History;
use crate::standings::POINT;

const TRIES_AN_ENTRANT: usize = 400;
/// In a Swiss, a repeat weighs as much as this many points of difference, squared.
const REPEAT: f64 = 4.0;

/// As few tables as will hold everyone, whose sizes differ by one at most. The larger come first.
pub(super) fn sizes(entrants: usize, seats: usize) -> Vec<usize> {
    let count = entrants.div_ceil(seats);
    (0..count).map(|table| (entrants + count - 1 - table) / count).collect()
}

/// Seats the entrants, beginning from their order. With `points`, it also keeps those with similar points together.
pub(super) fn mix(
    entrants: &[usize],
    seats: usize,
    history: &History,
    points: Option<&[u32]>,
    rng: &mut Rng,
) -> Tables {
    let mut rest = entrants.iter().copied();
    let mut tables: Tables =
        sizes(entrants.len(), seats).into_iter().map(|size| rest.by_ref().take(size).collect()).collect();
    let pair_cost = |one: usize, other: usize| {
        let apart =
            points.map_or(0.0, |points| f64::from(points[one].abs_diff(points[other])) / f64::from(POINT));
        // A first meeting gains more than a second one loses, so that a round robin comes to its end.
        let repeats = match history.meetings(one, other) {
            0 => 0.0,
            meetings => 0.75 + f64::from(meetings) / 4.0,
        };
        REPEAT * repeats + apart * apart
    };
    let cost_at = |entrant: usize, table: &[usize], seat: usize| -> f64 {
        table
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != seat)
            .map(|(_, rival)| pair_cost(entrant, *rival))
            .sum()
    };
    let tries = if tables.len() > 1 { TRIES_AN_ENTRANT * entrants.len() } else { 0 };
    for attempt in 0..tries {
        // A Swiss's good swaps are between tables that are near each other.
        let reach = if points.is_some() { 4 } else { tables.len() };
        let one = rng.usize(..tables.len() - 1);
        let other = rng.usize(one + 1..tables.len().min(one + 1 + reach));
        let (seat, other_seat) = (rng.usize(..tables[one].len()), rng.usize(..tables[other].len()));
        let (first, second) = (tables[one][seat], tables[other][other_seat]);
        let before = cost_at(first, &tables[one], seat) + cost_at(second, &tables[other], other_seat);
        let after = cost_at(second, &tables[one], seat) + cost_at(first, &tables[other], other_seat);
        // Early on it takes some swaps for the worse, to get out of a local best.
        let slack = REPEAT * 1.5 * (0.8 - attempt as f64 / tries as f64).max(0.0) * rng.f64().powi(4);
        if after <= before + slack {
            (tables[one][seat], tables[other][other_seat]) = (second, first);
        }
    }
    tables.iter().map(|table| seat(table, history)).collect()
}

/// The order in which the entrants have had their seats least often.
pub(super) fn seat(entrants: &[usize], history: &History) -> Vec<usize> {
    let mut best = (u32::MAX, entrants.to_vec());
    search(&mut entrants.to_vec(), 0, 0, history, &mut best);
    best.1
}

fn search(order: &mut [usize], seat: usize, cost: u32, history: &History, best: &mut (u32, Vec<usize>)) {
    if cost >= best.0 {
        return;
    }
    if seat == order.len() {
        *best = (cost, order.to_vec());
    }
    for other in seat..order.len() {
        order.swap(seat, other);
        search(order, seat + 1, cost + history.seats[order[seat]][seat].pow(2), history, best);
        order.swap(seat, other);
    }
}
