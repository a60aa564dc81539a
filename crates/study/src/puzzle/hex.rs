//! Hex puzzles: one move is proved to win, and every other to lose.

use hexhall_engine::{Analysis, Board, Budget, Cell, Engine, Position, SwapStage, connections};
use hexhall_rules::internal::{self, Action};
use hexhall_rules::{Game, HexRules, Move, Rules};

use super::{Judge, Puzzle};

const SIZES: std::ops::RangeInclusive<u8> = 5..=19;
/// The steps to a cell's neighbours, in order round it.
const AROUND: [(i16, i16); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];
const LENGTH: u8 = 3;
const POSITIONS: usize = 30;
/// The search of a game ends at this many positions in a row that have no proof.
const UNPROVED_IN_A_ROW: usize = 3;
/// Simulations times cells, after which no more of a game is searched.
const WORK_FOR_A_GAME: u64 = 10_000 * 121;
const FINDING_SIMULATIONS: u64 = 200;
const DEFENCE_SIMULATIONS: u64 = 100;
const ATTEMPT_SIMULATIONS: u64 = 20_000;

fn search(board: &Board, simulations: u64) -> Analysis {
    Engine::new(1)
        .analyse(&Position { board: board.clone(), swap: SwapStage::Over }, Budget::simulations(simulations))
}

/// Takes its simulations from those that are `left`, and some more for finding the connections.
fn search_within(board: &Board, left: &mut u64) -> Option<Analysis> {
    let analysis = (*left > 0).then(|| search(board, FINDING_SIMULATIONS))?;
    *left = left.saturating_sub(analysis.simulations + 5);
    Some(analysis)
}

fn is_proved_win(analysis: &Analysis) -> bool {
    analysis.is_proved && analysis.chance > 0.5
}

pub(super) fn find(rules: &Rules, moves: &[Move]) -> Vec<(usize, Puzzle)> {
    let Rules::Hex(HexRules { size, .. }) = rules else { return Vec::new() };
    let (mut found, mut unproved, mut left) = (Vec::new(), 0, WORK_FOR_A_GAME / u64::from(*size).pow(2));
    for (ply, game) in super::positions(rules, moves, POSITIONS).into_iter().rev() {
        let position = Position::of(&game).filter(|position| position.swap == SwapStage::Over);
        let Some(Position { board, .. }) =
            position.filter(|_| SIZES.contains(size) && unproved < UNPROVED_IN_A_ROW)
        else {
            break;
        };
        let Some(analysis) = search_within(&board, &mut left) else { break };
        unproved = if analysis.is_proved { 0 } else { unproved + 1 };
        let Some(Action::Place(point)) = analysis.best().filter(|_| is_proved_win(&analysis)) else {
            continue;
        };
        let (cell, first) = (board.cell(point), internal::hex_move(Action::Place(point)));
        if !is_plain(&board, cell)
            && let Some(effort) = refute_others(&board, cell, &mut left)
            && let Some(solution) = super::solution(&mut HexJudge, &game, first, LENGTH)
        {
            let was_missed = moves.get(ply) != Some(&first);
            let rating = 1000.0
                + 80.0 * (1.0 + analysis.simulations as f64).log2()
                + 30.0 * (1.0 + effort as f64).log2()
                + 200.0 * f64::from(was_missed);
            let moves = moves[..ply].iter().map(Move::to_string).collect();
            found.push((ply, Puzzle { rules: rules.clone(), moves, length: LENGTH, solution, rating }));
        }
    }
    found
}

/// Whether anyone would see the move: a side is one stone from its end, or the move mends a bridge.
fn is_plain(board: &Board, cell: Cell) -> bool {
    let (own, point, size) = (board.to_move(), board.point(cell), i16::from(board.size()));
    let colour = |turn: usize| {
        let (x, y) = AROUND[turn % 6];
        let (column, row) = (i16::from(point.column) + x, i16::from(point.row) + y);
        match ((0..size).contains(&column), (0..size).contains(&row)) {
            (true, true) => board.stone(board.cell(internal::Point { column: column as u8, row: row as u8 })),
            (true, false) => Some(internal::Colour::Red),
            (false, _) => Some(internal::Colour::Blue),
        }
    };
    let bridge = [Some(own), Some(own.rival()), Some(own)];
    (0..6).any(|turn| [colour(turn), colour(turn + 1), colour(turn + 2)] == bridge)
        || [own, own.rival()].into_iter().any(|side| !connections::winning_cells(board, side).is_empty())
}

/// The simulations that it takes to prove that every other move loses.
fn refute_others(board: &Board, winning: Cell, left: &mut u64) -> Option<u64> {
    // Another winning move is most likely near this one, and ends the work.
    let mut others: Vec<Cell> = board.empty_cells().filter(|cell| *cell != winning).collect();
    let (centre, point) = (board.point(winning), |cell: &Cell| board.point(*cell));
    others.sort_by_key(|cell| {
        point(cell).row.abs_diff(centre.row) + point(cell).column.abs_diff(centre.column)
    });
    let refute = |cell| {
        let analysis = search_within(&board.after(cell), left)?;
        is_proved_win(&analysis).then_some(analysis.simulations)
    };
    others.into_iter().map(refute).sum()
}

/// The fewest stones with which the side to move could connect, if nothing stood in its way but the stones there now.
fn stones_needed(board: &Board) -> usize {
    let (own, size) = (board.to_move(), i16::from(board.size()));
    let cell = |along: i16, across: i16| {
        let (row, column) = if own == internal::Colour::Red { (along, across) } else { (across, along) };
        board.cell(internal::Point { column: column as u8, row: row as u8 })
    };
    let mut is_seen = vec![false; (size * size) as usize];
    let mut queue: std::collections::BinaryHeap<_> = (0..size).map(|across| (0, 0, across)).collect();
    while let Some((cost, along, across)) = queue.pop() {
        if along == size {
            return isize::unsigned_abs(cost);
        }
        if along < 0 || !(0..size).contains(&across) {
            continue;
        }
        let stone = board.stone(cell(along, across));
        if stone != Some(own.rival())
            && !std::mem::replace(&mut is_seen[(along * size + across) as usize], true)
        {
            let cost = cost - isize::from(stone.is_none());
            queue.extend(AROUND.map(|(x, y)| (cost, along + x, across + y)));
        }
    }
    usize::MAX
}

pub(super) struct HexJudge;

impl Judge for HexJudge {
    fn still_wins(&mut self, game: &Game, _: u8) -> bool {
        Position::of(game).is_none_or(|position| search(&position.board, ATTEMPT_SIMULATIONS).chance < 0.5)
    }

    fn is_solved(&mut self, game: &Game, left: u8) -> bool {
        left == 0 || game.turn().is_none()
    }

    /// The move after which the solver is furthest from connecting, and then the win takes longest to prove.
    fn defence(&mut self, game: &Game, _: u8) -> Option<Move> {
        let board = Position::of(game)?.board;
        let distances: Vec<_> =
            board.empty_cells().map(|cell| (stones_needed(&board.after(cell)), cell)).collect();
        let longest = distances.iter().max()?.0;
        let stubborn =
            hexhall_engine::analyse(game, Budget::simulations(DEFENCE_SIMULATIONS), 1)?.analysis.best();
        let (_, cell) =
            distances.into_iter().filter(|(distance, _)| *distance == longest).max_by_key(|(_, cell)| {
                let simulations = search(&board.after(*cell), DEFENCE_SIMULATIONS).simulations;
                (simulations, stubborn == Some(Action::Place(board.point(*cell))))
            })?;
        Some(internal::hex_move(Action::Place(board.point(cell))))
    }

    fn winning_move(&mut self, game: &Game, _: u8) -> Option<Move> {
        let analysis = search(&Position::of(game)?.board, 5 * FINDING_SIMULATIONS);
        analysis.best().filter(|_| is_proved_win(&analysis)).map(internal::hex_move)
    }
}
