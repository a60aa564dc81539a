//! The first stone under the swap rule. The rival takes the better side, so the best is the most even.

use fastrand::Rng;
use hexhall_rules::internal::Action;

use crate::analysis::{Line, chance};
use crate::budget::Meter;
use crate::search::Search;
use crate::{Board, Cell};

/// How far from the most even a first stone may seem and still be played, so that games vary.
const VARIETY: f32 = 0.08;

struct Candidate {
    cell: Cell,
    handicap: f32,
    visits: u32,
}

/// Searches every first stone a little, and the more even ones more, by sequential halving.
pub fn even_openings(search: &mut Search, board: &Board, meter: &mut Meter, rng: &mut Rng) -> Vec<Line> {
    // A cell and the one opposite are alike. Going round from a corner, a short search sees the sides first.
    let (last, is_turned) = (board.cells().end - 1, rng.bool());
    let mut candidates: Vec<Candidate> = (0..=last / 2)
        .map(|cell| Candidate {
            cell: if is_turned { last - cell } else { cell },
            handicap: VARIETY * rng.f32(),
            visits: 0,
        })
        .collect();
    let unevenness = |search: &Search, cell: Cell| search.value(&board.after(cell)).map_or(1.0, f32::abs);
    let rounds = candidates.len().ilog2().max(1);
    for round in 1..=rounds {
        let mut turn = 0;
        while meter.share_spent() < f64::from(round) / f64::from(rounds) && !search.is_full() {
            let is_open =
                |candidate: &Candidate| search.proved_result(&board.after(candidate.cell)).is_none();
            let Some(next) =
                (turn..candidates.len()).chain(0..turn).find(|&index| is_open(&candidates[index]))
            else {
                break;
            };
            meter.spend();
            search.simulate(&board.after(candidates[next].cell));
            candidates[next].visits += 1;
            turn = next + 1;
        }
        let score = |candidate: &Candidate| unevenness(search, candidate.cell) + candidate.handicap;
        candidates.sort_by(|a, b| score(a).total_cmp(&score(b)));
        candidates.truncate(candidates.len().div_ceil(2).max(3));
    }
    let line = |&Candidate { cell, visits, .. }: &Candidate| Line {
        actions: vec![Action::Place(board.point(cell))],
        chance: chance(-search.value(&board.after(cell)).unwrap_or(0.0).abs()),
        is_proved: search.proved_result(&board.after(cell)).is_some(),
        visits,
    };
    candidates.iter().map(line).collect()
}
