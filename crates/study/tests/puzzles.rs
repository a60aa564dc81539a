//! The starter puzzles, against a search that knows only the rules.

use std::collections::HashMap;

use hexhall_rules::{Game, Kind, Move, Position, Seat, cells};
use hexhall_study::puzzle::{Puzzle, starter_set};

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

/// Whether a seat of two mates within this many moves of its own.
fn mates(game: &Game, seat: Seat, moves: u8) -> bool {
    let Some(turn) = game.turn() else { return game.outcome().unwrap().winner == Some(seat) };
    let mut results =
        game.legal().into_iter().map(|mv| mates(&after(game, mv), seat, moves - u8::from(turn == seat)));
    if turn == seat { moves > 0 && results.any(|wins| wins) } else { results.all(|wins| wins) }
}

/// The cells of a 5 by 5 board as bits, six to a row so that rows do not touch.
const BOARD: u32 = 0b011111_011111_011111_011111_011111;
const SIDES: [(u32, u32); 2] = [(0b11111, 0b11111 << 24), (0x0104_1041, 0x0104_1041 << 4)];

fn connects(stones: u32, side: usize) -> bool {
    let (mut reached, mut before) = (stones & SIDES[side].0, 0);
    while reached != before {
        before = reached;
        reached |= [1, 5, 6].iter().fold(0, |near, step| near | before << step | before >> step) & stones;
    }
    reached & SIDES[side].1 != 0
}

/// Whether the side to move wins. It has lost if even all the empty cells would not connect it.
fn mover_wins(own: u32, rival: u32, side: usize, known: &mut HashMap<(u32, u32), bool>) -> bool {
    if !connects(BOARD & !rival, side) || connects(own, side) {
        return connects(own, side);
    }
    if let Some(wins) = known.get(&(own, rival)) {
        return *wins;
    }
    let empty = (0..30).map(|bit| 1 << bit).filter(|cell| cell & BOARD & !(own | rival) != 0);
    let threat = empty.clone().find(|cell| connects(rival | cell, 1 - side));
    let wins = empty.clone().any(|cell| connects(own | cell, side))
        || empty
            .filter(|cell| threat.is_none_or(|threat| threat == *cell))
            .any(|cell| !mover_wins(rival, own | cell, 1 - side, known));
    known.insert((own, rival), wins);
    wins
}

/// Whether the seat that has just moved wins, in Chexs within `left` more moves.
fn wins(game: &Game, seat: Seat, left: u8, known: &mut HashMap<(u32, u32), bool>) -> bool {
    let Position::Hex(position) = game.position() else { return mates(game, seat, left) };
    let bit = |name: &String| cells::hex_cell(name).map(|(column, row)| 1 << (6 * row + column)).unwrap();
    let stones = [&position.red, &position.blue].map(|stones| stones.iter().map(bit).sum::<u32>());
    !mover_wins(stones[1 - seat.index()], stones[seat.index()], 1 - seat.index(), known)
}

fn is_small(puzzle: &Puzzle, game: &Game) -> bool {
    match puzzle.rules.size() {
        Some(size) => size == 5 && puzzle.moves.len() >= 3,
        None => game.seats() == 2 && puzzle.length <= 2,
    }
}

#[test]
fn a_move_is_accepted_exactly_if_it_wins() {
    let (mut checked, mut other_wins) = (HashMap::<Kind, u32>::new(), 0);
    for puzzle in starter_set() {
        let mut game = puzzle.position().unwrap();
        if !is_small(&puzzle, &game) {
            continue;
        }
        *checked.entry(puzzle.rules.kind()).or_default() += 1;
        let (seat, mut own, mut known) = (game.turn().unwrap(), Vec::new(), HashMap::new());
        for step in puzzle.solution.chunks(2) {
            let left = puzzle.length - own.len() as u8 - 1;
            let is_quick = puzzle.rules.kind() == Kind::Chexs || game.legal().len() <= 18;
            for mv in game.legal().into_iter().filter(|_| is_quick) {
                let verdict = puzzle.attempt(&[&own[..], &[mv.to_string()]].concat()).unwrap();
                assert_eq!(
                    verdict.correct,
                    wins(&after(&game, mv), seat, left, &mut known),
                    "{own:?} {mv} in {puzzle:?}"
                );
                other_wins += u32::from(verdict.correct && mv.to_string() != step[0]);
            }
            own.push(step[0].clone());
            step.iter().for_each(|text| game.play(game.parse(text).unwrap()).unwrap());
        }
    }
    assert!(checked.len() == 2 && other_wins > 0, "{checked:?} {other_wins}");
}

#[test]
fn every_starter_puzzle_is_solved_by_its_solution_without_a_search() {
    let puzzles = starter_set();
    assert_eq!(puzzles.len(), include_str!("../data/puzzles.jsonl").lines().count());
    for puzzle in puzzles {
        let (mut game, mut own) = (puzzle.position().unwrap(), Vec::new());
        let seat = game.turn();
        for text in &puzzle.solution {
            own.extend((game.turn() == seat).then(|| text.clone()));
            game.play(game.parse(text).unwrap()).unwrap();
        }
        assert!(!puzzle.needs_search(&own) && puzzle.attempt(&own).unwrap().solved, "{puzzle:?}");
    }
}
