//! Positions with one proved way to win: finding them in games, and judging attempts at them.

mod chexs;
mod hex;

use hexhall_rules::{Game, Kind, Move, MoveError, Rules};
use serde::{Deserialize, Serialize};

/// The most that one game yields.
const FROM_A_GAME: usize = 2;

/// A position to solve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// With `moves`, the position.
    pub rules: Rules,
    /// They lead to the solver's turn.
    pub moves: Vec<String>,
    /// How many moves the solver has. In Hex that many winning moves solve it; in Chexs they must gain an army.
    pub length: u8,
    /// The winning moves, with the defences between them.
    pub solution: Vec<String>,
    /// A first guess at its rating.
    pub rating: f64,
}

/// How far an attempt has come.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Verdict {
    /// Whether each move still wins.
    pub correct: bool,
    /// Whether no more is needed.
    pub solved: bool,
    /// The correct moves, each followed by its replies.
    pub line: Vec<Move>,
    /// How many of those are replies to the last move.
    pub replies: usize,
}

/// What differs between the games. `left` is how many more moves the solver has.
trait Judge {
    /// Whether the solver, who has just moved, still wins.
    fn still_wins(&mut self, game: &Game, left: u8) -> bool;
    fn is_solved(&mut self, game: &Game, left: u8) -> bool;
    fn defence(&mut self, game: &Game, left: u8) -> Option<Move>;
    /// The solver's move, which `left` includes.
    fn winning_move(&mut self, game: &Game, left: u8) -> Option<Move>;
}

/// The puzzles that a new server has, which `examples/starter_puzzles.rs` makes.
pub fn starter_set() -> Vec<Puzzle> {
    include_str!("../../data/puzzles.jsonl")
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect()
}

/// The best puzzles among the last positions of a game.
pub fn find(rules: &Rules, moves: &[Move]) -> Vec<Puzzle> {
    let mut found =
        if rules.kind() == Kind::Hex { hex::find(rules, moves) } else { chexs::find(rules, moves) };
    found.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    let mut kept: Vec<(usize, Puzzle)> = Vec::new();
    for (ply, puzzle) in found {
        // One must not be the rest of another.
        if kept.len() < FROM_A_GAME && kept.iter().all(|(other, _)| other.abs_diff(ply) > 6) {
            kept.push((ply, puzzle));
        }
    }
    kept.into_iter().map(|(_, puzzle)| puzzle).collect()
}

/// The last `most` positions from which a move was played, each with its ply.
fn positions(rules: &Rules, moves: &[Move], most: usize) -> Vec<(usize, Game)> {
    let Ok(mut game) = Game::new(rules) else { return Vec::new() };
    let mut positions = Vec::new();
    for ply in 0..=moves.len() {
        if ply + most > moves.len() && game.turn().is_some() {
            positions.push((ply, game.clone()));
        }
        if moves.get(ply).is_some_and(|mv| game.play(*mv).is_err()) {
            break;
        }
    }
    positions
}

/// Plays the winning moves against the longest defence.
fn solution(judge: &mut impl Judge, game: &Game, first: Move, length: u8) -> Option<Vec<String>> {
    let (mut game, solver, mut line, mut left) = (game.clone(), game.turn(), Vec::new(), length);
    let mut next = first;
    loop {
        left = left.checked_sub((game.turn() == solver).into())?;
        game.play(next).ok()?;
        line.push(next.to_string());
        if judge.is_solved(&game, left) {
            return Some(line);
        }
        next =
            if game.turn() == solver { judge.winning_move(&game, left) } else { judge.defence(&game, left) }?;
    }
}

/// Why an attempt has no verdict.
#[derive(Debug)]
pub enum AttemptError {
    /// The attempt's move at this place cannot be played.
    Illegal(u32, MoveError),
    /// The puzzle was solved before this many moves.
    TooLong(usize),
    /// The puzzle's own moves cannot be played.
    Damaged,
}

impl Puzzle {
    /// The position to solve.
    pub fn position(&self) -> Option<Game> {
        let mut game = Game::new(&self.rules).ok()?;
        self.moves.iter().try_for_each(|text| game.play(game.parse(text)?)).ok()?;
        Some(game)
    }

    /// Whether [`Puzzle::attempt`] may have to search: after a right first move, these leave the solution.
    pub fn needs_search(&self, moves: &[String]) -> bool {
        let Some(mut game) = self.position() else { return false };
        let (solver, mut own) = (game.turn(), Vec::new());
        for mv in Vec::from_iter(self.solution.iter().filter_map(|text| game.parse(text).ok())) {
            own.extend((game.turn() == solver).then_some(mv));
            _ = game.play(mv);
        }
        let first_other = moves.iter().zip(own).position(|(text, mv)| game.parse(text).ok() != Some(mv));
        first_other.is_some_and(|place| place > 0)
    }

    /// Judges the solver's own moves. It searches only where they leave the solution, and then repeats its replies.
    pub fn attempt(&self, moves: &[String]) -> Result<Verdict, AttemptError> {
        let game = self.position().ok_or(AttemptError::Damaged)?;
        match chexs::ChexsJudge::new(&game, chexs::ATTEMPT_NODES) {
            Some(judge) => self.follow(judge, game, moves),
            None => self.follow(hex::HexJudge, game, moves),
        }
    }

    fn follow(
        &self,
        mut judge: impl Judge,
        mut game: Game,
        moves: &[String],
    ) -> Result<Verdict, AttemptError> {
        let (solver, mut verdict) = (game.turn(), Verdict { correct: true, ..Verdict::default() });
        let known = |line: &[Move]| {
            let is_main = line.iter().zip(&self.solution).all(|(mv, text)| mv.to_string() == *text);
            self.solution.get(line.len()).filter(|_| is_main)
        };
        for (place, text) in moves.iter().enumerate() {
            let left = (usize::from(self.length).checked_sub(place + 1).filter(|_| !verdict.solved))
                .ok_or(AttemptError::TooLong(place))? as u8;
            let mv = game.parse(text).and_then(|mv| game.play(mv).map(|()| mv));
            let mv = mv.map_err(|error| AttemptError::Illegal(place as u32, error))?;
            // Every other first move was refuted when the puzzle was found.
            let is_known = known(&verdict.line) == Some(&mv.to_string());
            if !is_known && (place == 0 || mv.leaver().is_some() || !judge.still_wins(&game, left)) {
                return Ok(Verdict { correct: false, replies: 0, ..verdict });
            }
            verdict.line.push(mv);
            verdict.replies = 0;
            while !judge.is_solved(&game, left) && game.turn() != solver {
                let reply = match known(&verdict.line) {
                    Some(text) => game.parse(text).ok(),
                    None => judge.defence(&game, left),
                };
                verdict
                    .line
                    .push(reply.filter(|reply| game.play(*reply).is_ok()).ok_or(AttemptError::Damaged)?);
                verdict.replies += 1;
            }
            verdict.solved = judge.is_solved(&game, left);
        }
        Ok(verdict)
    }
}
