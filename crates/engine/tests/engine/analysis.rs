//! What callers get: chances, lines, the swap, and limits.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use hexhall_engine::network::Network;
use hexhall_engine::search::Settings;
use hexhall_engine::{Board, Budget, Engine, analyse};
use hexhall_rules::internal::{Action, Colour, hex_move};
use hexhall_rules::{Game, HexRules, Rules, Swap};

use crate::{board, cell_of, random_board, search};

fn game(size: u8, swap: Swap, moves: &str) -> Game {
    let mut game = Game::new(&Rules::Hex(HexRules::new(size, swap, true))).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.parse(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn chances_are_by_seat_under_either_swap() {
    // On 4 by 4 a first stone on b3 wins, and one on a1 loses.
    for (swap, moves, chances) in [
        (Swap::None, "", [1.0, 0.0]),
        (Swap::None, "b3", [1.0, 0.0]),
        (Swap::None, "a1", [0.0, 1.0]),
        (Swap::Pieces, "", [0.0, 1.0]),
        (Swap::Pieces, "a1", [0.0, 1.0]),
        (Swap::Pieces, "a1 swap", [1.0, 0.0]),
        (Swap::Pieces, "b3 swap", [0.0, 1.0]),
        (Swap::Sides, "a1 swap", [1.0, 0.0]),
        (Swap::Sides, "b3 swap", [0.0, 1.0]),
    ] {
        let verdict = analyse(&game(4, swap, moves), Budget::simulations(20_000), 1).unwrap();
        assert_eq!((verdict.chances, verdict.analysis.is_proved), (chances, true), "{swap:?} {moves}");
    }
}

#[test]
fn it_swaps_a_strong_first_stone_and_opens_with_neither_a_strong_nor_a_weak_one() {
    let analysis = |swap, moves: &str| analyse(&game(11, swap, moves), Budget::simulations(500), 1).unwrap();
    assert_eq!(analysis(Swap::Pieces, "f6").analysis.best(), Some(Action::Swap));
    assert_ne!(analysis(Swap::Pieces, "c1").analysis.best(), Some(Action::Swap));
    let opening = analysis(Swap::Pieces, "").analysis.best().unwrap().to_string();
    let [weak, own, strong] = ["c1", &opening, "f6"].map(|stone| analysis(Swap::None, stone).chances[0]);
    assert!(weak < own && own < strong, "{opening}: {weak} {own} {strong}");
}

#[test]
fn only_a_game_of_hex_that_goes_on_is_analysed() {
    for game in [Game::new(&Rules::chexs(2)).unwrap(), game(1, Swap::None, "a1")] {
        assert_eq!(analyse(&game, Budget::simulations(1), 1), None);
    }
    let won = search(&mut Engine::new(1), &board(Colour::Blue, "R . / R B"), 10);
    assert_eq!((won.chance, won.is_proved, won.best()), (0.0, true, None));
}

#[test]
fn every_size_gets_a_legal_move_from_no_budget() {
    let stop = AtomicBool::new(true);
    let stopped = Budget { stop: Some(&stop), ..Budget::simulations(u64::MAX) };
    let budgets = [Budget::simulations(0), Budget::time(Duration::ZERO), stopped];
    for size in 1..=53 {
        let mut game = game(size, Swap::Pieces, "");
        for budget in budgets.into_iter().take(size.into()) {
            let analysis = analyse(&game, budget, 1).unwrap().analysis;
            assert_eq!(analysis.simulations, 0);
            game.play(hex_move(analysis.best().unwrap())).unwrap();
        }
    }
}

#[test]
fn lines_are_legal_and_a_seed_repeats_them() {
    let board = random_board(9, 4, &mut Rng::with_seed(1));
    let analysis = search(&mut Engine::new(7), &board, 500);
    assert_eq!(analysis, search(&mut Engine::new(7), &board, 500));
    assert!(analysis.simulations == 500 && analysis.lines.len() > 1 && analysis.lines[0].actions.len() > 2);
    for line in analysis.lines {
        let mut board = board.clone();
        for action in line.actions {
            assert_eq!(board.stone(cell_of(&board, action)), None);
            board.play(cell_of(&board, action));
        }
    }
}

#[test]
fn a_search_goes_on_from_the_last_one() {
    let (mut board, mut engine) = (Board::new(9).after(9), Engine::new(1));
    let first = search(&mut engine, &board, 500).lines.remove(0);
    board.play(cell_of(&board, first.actions[0]));
    let kept: u32 = search(&mut engine, &board, 0).lines.iter().map(|line| line.visits).sum();
    assert!(kept > first.visits / 2, "{kept} of {}", first.visits);
}

#[test]
fn a_search_stops_when_its_memory_is_full_and_the_next_one_frees_it() {
    let settings = Settings { most_bytes: 200_000, ..Settings::default() };
    let mut engine = Engine::with(Network::built_in(), settings, 1);
    for first_stone in [11, 22] {
        let analysis = search(&mut engine, &Board::new(11).after(first_stone), u64::MAX);
        assert!((100..1_000).contains(&analysis.simulations), "{}", analysis.simulations);
    }
}

#[test]
fn threads_share_one_budget() {
    let settings = Settings { threads: 4, ..Settings::default() };
    let analysis = search(&mut Engine::with(Network::built_in(), settings, 1), &Board::new(11), 1_000);
    let visits: u32 = analysis.lines.iter().map(|line| line.visits).sum();
    assert!(analysis.simulations == 1_000 && (990..=1_000).contains(&visits), "{visits}");
}
