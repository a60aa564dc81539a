//! A Swiss round of pairs, as a matching of greatest weight.
//!
//! In order: nobody meets a rival or has a bye twice while any other pairing exists; nobody has a third first
//! or second move in excess; rivals have similar points; each gets the move that they are owed; and the top half
//! of those with equal points meets the bottom half.

use mwmatching::{Matching, SENTINEL};

use super::Tables;
use super::history::History;
use crate::standings::POINT;

const REPEAT: i32 = 20_000_000;
const THIRD_IN_EXCESS: i32 = 400_000;
/// For the square of the difference in half points.
const POINTS_APART: i32 = 10_000;
const SAME_BALANCE: i32 = 2_000;
const SAME_LAST_SEAT: i32 = 200;
/// Above any cost, and small enough for the library to double.
const WEIGHT: i32 = 500_000_000;
/// How many places either side of a player, and of their ideal rival, are tried at first.
const NEARBY: usize = 12;

/// Which pairs the matching may choose from. Each is tried only if the one before leaves someone out.
#[derive(Clone, Copy, PartialEq)]
enum Candidates {
    NewAndNearby,
    New,
    All,
}

/// `ranked` has the most points first.
pub(super) fn round(ranked: &[usize], history: &History) -> Tables {
    // With an odd number, whoever is matched with the place past the end has the bye.
    let places = ranked.len().next_multiple_of(2);
    let mut mates = Vec::new();
    for candidates in [Candidates::NewAndNearby, Candidates::New, Candidates::All] {
        let edges = edges(ranked, history, candidates);
        mates = if edges.is_empty() { Vec::new() } else { Matching::new(edges).max_cardinality().solve() };
        if mates.len() == places && !mates.contains(&SENTINEL) {
            break;
        }
    }
    let pairs = mates.into_iter().enumerate().filter(|(place, mate)| place < mate).enumerate();
    let seat = |(number, (place, mate)): (usize, (usize, usize))| match ranked.get(mate) {
        None => vec![ranked[place]],
        Some(rival) if number % 2 == 0 => history.seat_pair(ranked[place], *rival),
        Some(rival) => history.seat_pair(*rival, ranked[place]),
    };
    let mut tables: Tables = pairs.map(seat).collect();
    tables.sort_by_key(|table| table.len() == 1);
    tables
}

fn edges(ranked: &[usize], history: &History, candidates: Candidates) -> Vec<(usize, usize, i32)> {
    let mut edges = Vec::new();
    let apart = |one: usize, other: usize| {
        let halves = f64::from(history.points[one].abs_diff(history.points[other])) * 2.0 / f64::from(POINT);
        (halves * halves * f64::from(POINTS_APART)).min(f64::from(REPEAT / 20)) as i32
    };
    let mut add = |place: usize, mate: usize, repeats: u32, cost: i32| {
        if repeats == 0 || candidates == Candidates::All {
            edges.push((place, mate, WEIGHT - repeats.min(20).cast_signed() * REPEAT - cost));
        }
    };
    for (place, &one) in ranked.iter().enumerate() {
        let level = ranked.iter().filter(|other| history.points[**other] == history.points[one]).count();
        let ideal = place + level / 2;
        for (mate, &other) in ranked.iter().enumerate().skip(place + 1) {
            if candidates == Candidates::NewAndNearby
                && mate - place > NEARBY
                && mate.abs_diff(ideal) > NEARBY
            {
                continue;
            }
            let is_level = history.points[one] == history.points[other];
            let order = if is_level { mate.abs_diff(ideal) } else { mate - place }.pow(2).min(150) as i32;
            add(
                place,
                mate,
                history.meetings(one, other),
                apart(one, other) + seat_clash(history, one, other) + order,
            );
        }
        if let Some(last) = ranked.last().filter(|_| ranked.len() % 2 == 1) {
            add(
                place,
                ranked.len(),
                history.byes[one],
                4 * apart(one, *last) + 4 * (ranked.len() - place) as i32,
            );
        }
    }
    edges
}

/// What it costs that both are owed the same seat.
fn seat_clash(history: &History, one: usize, other: usize) -> i32 {
    if history.lean(one).signum() * history.lean(other).signum() < 1 {
        return 0;
    }
    match history.balance(one).abs().min(history.balance(other).abs()) {
        0 => SAME_LAST_SEAT,
        1 => SAME_BALANCE,
        _ => THIRD_IN_EXCESS,
    }
}
