//! The search's scores for a position, for study rather than for play.

use std::time::Duration;

use hexhall_rules::internal::{self, View};
use hexhall_rules::{Game, Move, Seat};

use super::evaluation::{self, DECISIVE, Score};
use super::search::Search;
use crate::budget::Allowance;

const DEEPEST: u8 = 40;
const LONGEST_LINE: usize = 8;
/// Enough to try every move of five rivals against one seat.
const WAITING_SEAT_NODES: u64 = 20_000;

/// What to search for, and for how long.
#[derive(Clone, Copy)]
pub struct Question {
    /// How many of the best moves to score.
    pub lines: usize,
    /// One more move to score, at the same depth.
    pub also: Option<Move>,
    /// The most positions.
    pub nodes: u64,
    /// The most time.
    pub time: Duration,
}

/// In hundredths of a pawn, each for the seat that it is about. None is further from zero than `material`.
#[derive(Debug, Clone)]
pub struct Scores {
    /// The mover's best moves, each with the play that is expected after it if there is one rival.
    pub lines: Vec<(Vec<Move>, Score)>,
    /// The mover's score after [`Question::also`].
    pub also: Option<Score>,
    /// With several rivals, how each of them stands after the worst that can be done to it in one move.
    pub waiting: Vec<(Seat, Score)>,
    /// The worth of all the seats' pieces.
    pub material: Score,
    /// Whether the search has seen the end of the game for the mover, one way or the other.
    pub sees_end: bool,
}

/// None unless this is a game of Chexs that is still going on.
pub fn score(game: &Game, question: Question) -> Option<Scores> {
    let (View::Chexs(chexs), Some(mover)) = (internal::view(game), game.turn()) else { return None };
    let mut search = Search::new(chexs, mover, true, Allowance::Time(question.time).budget(question.nodes));
    let mut moves: Vec<_> = search.first_moves().into_iter().map(|step| (step, 0)).collect();
    let also = moves.iter().copied().find(|(step, _)| Some(chexs.entry(*step)) == question.also);
    let (mut best, mut also_score) = (vec![(moves.first()?.0, search.standing(chexs.board()))], None);
    for depth in 1..=DEEPEST {
        let places = 0..question.lines.min(moves.len());
        let place = |place| search.sort(&mut moves[place..], depth).map(|score| (moves[place].0, score));
        let Some(mut deeper) = places.map(place).collect::<Option<Vec<_>>>() else { break };
        let Some(also) = also.map_or(Some(None), |also| search.sort(&mut [also], depth).map(Some)) else {
            break;
        };
        deeper.sort_by_key(|(_, score)| -score);
        (best, also_score) = (deeper, also);
        if best.first()?.1.abs() >= DECISIVE {
            break;
        }
    }

    let material: Score = evaluation::material(chexs.board()).iter().sum();
    let bounded = |score: Score| score.clamp(-material, material);
    let rivals: Vec<Seat> = chexs.board().seats_in().filter(|seat| *seat != mover).collect();
    let line = |first| {
        let (mut board, mut line, mut next) = (chexs.board().clone(), Vec::new(), Some(first));
        while let Some(step) = next {
            board.play(step);
            line.push(chexs.entry(step));
            next = search.remembered_move(&board).filter(|_| rivals.len() == 1 && line.len() < LONGEST_LINE);
        }
        let mut game = game.clone();
        line.into_iter().take_while(|mv| game.play(*mv).is_ok()).collect()
    };
    let waiting = |&seat: &Seat| {
        let mut search = Search::new(chexs, seat, true, Allowance::Effort(100).budget(WAITING_SEAT_NODES));
        (seat, bounded(-search.shallow_score()))
    };
    Some(Scores {
        sees_end: best.first()?.1.abs() >= DECISIVE,
        lines: best.into_iter().map(|(step, score)| (line(step), bounded(score))).collect(),
        also: also_score.map(bounded),
        waiting: if rivals.len() > 1 { rivals.iter().map(waiting).collect() } else { Vec::new() },
        material,
    })
}
