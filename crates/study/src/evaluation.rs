//! Each seat's chance in a position of either game, and the best lines.

use std::time::Duration;

use hexhall_bots::chexs_analysis::{self, Question};
use hexhall_engine::Budget;
use hexhall_rules::internal::{self, View};
use hexhall_rules::{Game, Move};

use crate::chances::Model;
use crate::forced_win::Solver;

const HEX_LINES: usize = 5;
const CHEXS_LINES: usize = 3;
const LONGEST_LINE: usize = 12;
/// What is not proved is never shown as certain.
const DOUBT: f32 = 0.001;
const LONGEST_MATE: u8 = 3;
const MATE_NODES: u64 = 300_000;

/// The engine's verdict.
#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation {
    /// Each seat's chance. They add up to 1, as a draw is shared.
    pub win: Vec<f32>,
    /// Whether that is certain.
    pub proven: bool,
    /// The best first. There are none only if the game is over.
    pub lines: Vec<Line>,
}

/// A move, and the play that the engine expects after it.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    /// The mover's chance after it.
    pub win: f32,
}

/// Searches for about this long, or until it has a proof.
pub fn evaluate(game: &Game, time: Duration) -> Evaluation {
    let question = Question { lines: CHEXS_LINES, also: None, nodes: u64::MAX, time };
    hex(game, Budget::time(time)).or_else(|| Some(chexs(game, question)?.0)).unwrap_or_else(|| ended(game))
}

pub(crate) fn ended(game: &Game) -> Evaluation {
    let ranks = game.outcome().map_or_else(|| vec![1; game.seats().into()], |outcome| outcome.ranks);
    let firsts = ranks.iter().filter(|rank| **rank == 1).count() as f32;
    let win = ranks.iter().map(|rank| if *rank == 1 { 1.0 / firsts } else { 0.0 }).collect();
    Evaluation { win, proven: true, lines: Vec::new() }
}

pub(crate) fn hex(game: &Game, budget: Budget) -> Option<Evaluation> {
    let verdict = hexhall_engine::analyse(game, budget, 1)?;
    let shown = |chance: f32, is_proved| if is_proved { chance } else { chance.clamp(DOUBT, 1.0 - DOUBT) };
    let proven = verdict.analysis.is_proved;
    let line = |line: &hexhall_engine::Line| Line {
        moves: line.actions.iter().take(LONGEST_LINE).copied().map(internal::hex_move).collect(),
        win: shown(line.chance, line.is_proved),
    };
    let lines = verdict.analysis.lines.iter().take(HEX_LINES).map(line).collect();
    Some(Evaluation { win: verdict.chances.map(|chance| shown(chance, proven)).into(), proven, lines })
}

/// Also gives the mover's chance after the question's other move.
pub(crate) fn chexs(game: &Game, question: Question) -> Option<(Evaluation, Option<f32>)> {
    let (scores, mover) = (chexs_analysis::score(game, question)?, game.turn()?);
    let chances = |score| Model::fitted(&scores).chances(game, &scores, score);
    let line = |(moves, score): &(Vec<Move>, i32)| Line {
        moves: moves.clone(),
        win: chances(*score)[mover.index()],
    };
    let (best, score) = scores.lines.first()?;
    let mut evaluation =
        Evaluation { win: chances(*score), proven: false, lines: scores.lines.iter().map(line).collect() };
    // The search prunes, so only the solver's word is a proof.
    if scores.sees_end
        && scores.waiting.is_empty()
        && let Some(winner) = proved_winner(game, best[0], *score > 0)
    {
        evaluation.win = (0..game.seats()).map(|seat| f32::from(seat == winner.0)).collect();
        (evaluation.proven, evaluation.lines[0].win) = (true, evaluation.win[mover.index()]);
    }
    Some((evaluation, scores.also.map(|score| chances(score)[mover.index()])))
}

fn proved_winner(game: &Game, best: Move, is_mover: bool) -> Option<hexhall_rules::Seat> {
    let mut game = game.clone();
    let winner = (0..game.seats())
        .map(hexhall_rules::Seat)
        .find(|seat| game.is_in(*seat) && (Some(*seat) == game.turn()) == is_mover)?;
    if is_mover {
        game.play(best).ok()?;
    }
    let View::Chexs(chexs) = internal::view(&game) else { return None };
    Solver::for_game(winner, MATE_NODES).distance(chexs.board(), LONGEST_MATE - 1).map(|_| winner)
}
