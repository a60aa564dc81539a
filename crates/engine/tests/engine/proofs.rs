//! Connections and the solver.

use fastrand::Rng;
use hexhall_engine::connections::{self, Connection};
use hexhall_engine::network::Network;
use hexhall_engine::search::Settings;
use hexhall_engine::{Board, Engine};
use hexhall_rules::internal::Colour::{Blue, Red};

use crate::exhaustive::{self, confined};
use crate::{board, cell_of, random_board, random_move, search};

#[test]
fn every_connection_holds_within_its_carrier() {
    let (mut rng, mut checked) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let board = random_board(6, rng.usize(10..26), &mut rng);
        for colour in [Red, Blue] {
            let found = connections::find(&board, colour).connections;
            for Connection { key, carrier } in found.iter().filter(|found| found.carrier.len() <= 8) {
                let to_move = if key.is_some() { colour } else { colour.rival() };
                let mut position = confined(&board, carrier, colour.rival(), to_move);
                key.iter().for_each(|&key| position.play(key));
                assert_eq!(exhaustive::winner(&position), colour, "{key:?} {carrier:?} in {board:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn edge_templates_are_found_and_need_all_their_cells() {
    for (template, cells) in [
        ("B B R B / B B R B / B B R B / B . . B", 2),
        ("B B B R B / B B B R B / B B . R B / B . . . B / . . . . B", 8),
        ("B B B R B / B B B R B / B B . R . / B . . . . / . . B . .", 10),
    ] {
        let whole = board(Blue, template);
        let is_connected = |board: &Board| {
            let found = connections::find(board, Red).connections;
            let is_in_all = |cell| found.iter().all(|connection| connection.carrier.contains(&cell));
            found.iter().any(|connection| connection.key.is_none()) || !board.empty_cells().any(is_in_all)
        };
        assert!(is_connected(&whole), "{template}");
        let empty: Vec<_> = whole.empty_cells().collect();
        assert_eq!(empty.len(), cells);
        for lost in 0..cells {
            let carrier = [&empty[..lost], &empty[lost + 1..]].concat();
            assert!(!is_connected(&confined(&whole, &carrier, Blue, Blue)), "{template} without {lost}");
        }
    }
}

#[test]
fn a_stone_on_the_second_row_captures_the_two_cells_behind_it() {
    let findings = connections::find(&Board::new(7).after(10), Red);
    assert_eq!((findings.captured, findings.inferior), (vec![3, 4], vec![3, 4]));
    // Near the acute corner, those two lead to the capture of four more.
    assert_eq!(connections::find(&Board::new(7).after(9), Red).captured, [0, 1, 2, 3, 7, 8]);
}

#[test]
fn proofs_agree_with_trying_every_move() {
    let mut rng = Rng::with_seed(2);
    let variants = [(None, 1), (Some(1), 1), (Some(4), 1), (Some(1), 3)];
    for (examine_after, threads) in variants.into_iter().cycle().take(200) {
        let size = rng.u8(3..=5);
        let board = random_board(size, usize::from(size * size) - rng.usize(6..=9), &mut rng);
        let settings = Settings { examine_after, threads, ..Settings::default() };
        let analysis = search(&mut Engine::with(Network::built_in(), settings, 1), &board, u64::MAX);
        let winner = exhaustive::winner(&board);
        let chance = if winner == board.to_move() { 1.0 } else { 0.0 };
        assert_eq!((analysis.is_proved, analysis.chance), (true, chance), "{board:?}");
        let best = cell_of(&board, analysis.best().unwrap());
        assert_eq!(exhaustive::winner(&board.after(best)), winner, "{best} in {board:?}");
    }
}

#[test]
fn it_proves_the_known_winning_openings() {
    for winning in [
        ". . . R / . . R . / . R . . / R . . .",
        ". . . . R / . R R R R / . R R R . / R R R R . / R . . . .",
        ". . . . . R / . R R R R R / R R R R R R / R R R R R R / R R R R R . / R . . . . .",
    ] {
        let winning = board(Red, winning);
        // The other half of the board is the same, turned.
        for cell in winning.cells().take(winning.cells().len().div_ceil(2)) {
            let analysis = search(&mut Engine::new(1), &Board::new(winning.size()).after(cell), u64::MAX);
            let chance = if winning.stone(cell).is_some() { 0.0 } else { 1.0 };
            assert_eq!((analysis.is_proved, analysis.chance), (true, chance), "{}", winning.point(cell));
        }
    }
}

#[test]
fn it_proves_the_easiest_known_openings_on_7_by_7() {
    for (cell, rival_wins) in [(0, true), (3, true), (24, false)] {
        let analysis = search(&mut Engine::new(1), &Board::new(7).after(cell), u64::MAX);
        assert_eq!((analysis.is_proved, analysis.chance == 1.0), (true, rival_wins), "{cell}");
    }
}

#[test]
fn a_proved_win_is_played_out_to_a_win() {
    let (mut rng, mut played) = (Rng::with_seed(3), 0);
    for seed in 0..30 {
        let (mut board, mut engine) = (random_board(8, 20, &mut rng), Engine::new(seed));
        let (mover, first) = (board.to_move(), search(&mut engine, &board, 200));
        if !first.is_proved || first.chance == 0.0 {
            continue;
        }
        while board.winner().is_none() {
            board.play(match board.to_move() == mover {
                true => cell_of(&board, search(&mut engine, &board, 200).best().unwrap()),
                false if rng.bool() => random_move(&board, &mut rng),
                false => cell_of(&board, search(&mut Engine::new(seed), &board, 20).best().unwrap()),
            });
        }
        assert_eq!(board.winner(), Some(mover));
        played += 1;
    }
    assert!(played >= 5, "{played}");
}
