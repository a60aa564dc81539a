//! The Chexs player: iterative deepening over a best-reply search.

pub mod analysis;
mod evaluation;
mod move_order;
mod search;
mod transpositions;

use fastrand::Rng;
use hexhall_rules::Seat;
use hexhall_rules::internal::{Board, ChexsGame, Step};

use crate::budget::Budget;
use crate::level::Level;
use evaluation::{DECISIVE, Score};
use search::Search;

/// A move for the seat on turn; none if the game is over.
pub fn choose(game: &ChexsGame, level: &Level, budget: Budget, rng: &mut Rng) -> Option<Step> {
    let mut search = Search::new(game, game.board().turn()?, level.sees_exchanges, budget);
    // Each move keeps one error of judgement through all depths.
    let mut moves: Vec<(Step, Score)> =
        search.first_moves().into_iter().map(|step| (step, rng.i32(0..=level.noise))).collect();
    for depth in 1..=level.depth {
        if moves.len() < 2 || search.sort(&mut moves, depth).is_none_or(|score| score.abs() >= DECISIVE) {
            break;
        }
    }
    moves.first().map(|&(step, _)| step)
}

/// A bot agrees when it is clearly behind, or level in a game that has stopped moving.
pub fn accepts_draw(board: &Board, seat: Seat) -> bool {
    const CLEAR_LEAD: Score = 200;
    const STALLED: u16 = 30;
    let material = evaluation::material(board);
    let strongest_rival =
        board.seats_in().filter(|&rival| rival != seat).map(|rival| material[rival.index()]).max();
    let lead = material.get(seat.index()).unwrap_or(&0) - strongest_rival.unwrap_or(0);
    lead <= -CLEAR_LEAD || lead < CLEAR_LEAD && board.quiet() >= STALLED
}
