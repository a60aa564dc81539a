//! Chexs puzzles: one move forces a mate, or the handover of an army, within a few moves.

use hexhall_rules::internal::{self, ChexsGame, View};
use hexhall_rules::{ChexsRules, Game, Move, Position, Rules, Seat};

use super::{Judge, Puzzle};
use crate::forced_win::Solver;

/// How many moves before a seat gained an army are looked at.
const LONGEST: u8 = 3;
const POSITIONS: usize = 1_000;
/// How many positions of a game, from its end back, get the long search.
const LONG_SEARCHES: usize = 30;
const FINDING_NODES: u64 = 400_000;
/// Far more than any later position of a puzzle needs, as its first was searched whole.
pub(super) const ATTEMPT_NODES: u64 = 20 * FINDING_NODES;

fn inside(game: &Game) -> Option<&ChexsGame> {
    if let View::Chexs(chexs) = internal::view(game) { Some(chexs) } else { None }
}

pub(super) fn find(rules: &Rules, moves: &[Move]) -> Vec<(usize, Puzzle)> {
    let positions = super::positions(rules, moves, POSITIONS);
    let mut long_searches = 0..LONG_SEARCHES;
    let puzzle = |index: usize| {
        let ((_, before), (ply, game)) = (&positions[index - 1], &positions[index]);
        // A long search is worth it only shortly before an army fell, or the game ended.
        let later =
            positions.get(index + usize::from(LONGEST * game.seats())).and_then(|(_, game)| inside(game));
        let owners = |chexs: &ChexsGame| {
            Vec::from_iter((0..game.seats()).map(|army| chexs.board().owner(hexhall_rules::Army(army))))
        };
        let is_long = later.map(owners) != inside(game).map(owners) && long_searches.next().is_some();
        let longest = if is_long { LONGEST } else { 1 };
        Some((*ply, puzzle_after(before, moves[ply - 1], moves.get(*ply), longest)?))
    };
    (1..positions.len()).rev().filter_map(puzzle).collect()
}

/// The puzzle starts from a set-up position, so that no earlier one can be repeated.
fn puzzle_after(before: &Game, last: Move, played: Option<&Move>, longest: u8) -> Option<Puzzle> {
    let Position::Chexs(setup) = before.position() else { return None };
    let rules = Rules::Chexs(ChexsRules::new(Some(before.seats()), Some(setup)));
    let mut game = Game::new(&rules).ok()?;
    game.play(last).ok()?;
    let (chexs, mut judge) = (inside(&game)?, ChexsJudge::new(&game, FINDING_NODES)?);
    let length = judge.solver.distance(chexs.board(), longest)?;
    let [step] = judge.solver.winning_steps(chexs.board(), length)?[..] else { return None };
    let first = chexs.entry(step);
    let solution = super::solution(&mut ChexsJudge::new(&game, ATTEMPT_NODES)?, &game, first, length)?;
    let is_quiet = chexs.board().victim(step).is_none();
    let rating = 800.0
        + 300.0 * f64::from(length)
        + 100.0 * f64::from(is_quiet)
        + 100.0 * f64::from(played != Some(&first));
    (game.legal().len() > 3).then(|| Puzzle {
        rules,
        moves: vec![last.to_string()],
        length,
        solution,
        rating,
    })
}

pub(super) struct ChexsJudge {
    solver: Solver,
}

impl ChexsJudge {
    /// For the seat on turn. None unless this is Chexs.
    pub fn new(game: &Game, nodes: u64) -> Option<Self> {
        let seat: Seat = game.turn()?;
        Some(Self { solver: Solver::for_army(inside(game)?.board(), seat, nodes) })
    }
}

impl Judge for ChexsJudge {
    fn still_wins(&mut self, game: &Game, left: u8) -> bool {
        inside(game).and_then(|chexs| self.solver.wins(chexs.board(), left)) == Some(true)
    }

    fn is_solved(&mut self, game: &Game, _: u8) -> bool {
        inside(game).is_some_and(|chexs| self.solver.is_reached(chexs.board()))
    }

    fn defence(&mut self, game: &Game, left: u8) -> Option<Move> {
        let chexs = inside(game)?;
        self.solver.longest_defence(chexs.board(), left).map(|step| chexs.entry(step))
    }

    fn winning_move(&mut self, game: &Game, left: u8) -> Option<Move> {
        let chexs = inside(game)?;
        let moves = self.solver.distance(chexs.board(), left)?;
        self.solver.winning_steps(chexs.board(), moves)?.first().map(|step| chexs.entry(*step))
    }
}
