//! What a bot promises in either game.

use std::time::Duration;

use fastrand::Rng;
use hexhall_bots::{choose, think_time};
use hexhall_rules::{Game, HexRules, Move, Rules, Seat, Swap};

use crate::{choice, play};

#[test]
fn every_level_finds_a_legal_move_all_through_a_game_however_little_time_it_has() {
    let hex = [Swap::Pieces, Swap::Sides, Swap::None].map(|swap| Rules::Hex(HexRules::new(6, swap, true)));
    let mut rng = Rng::with_seed(1);
    for rules in hex.into_iter().chain((2..=6).map(Rules::chexs)) {
        let mut game = Game::new(&rules).unwrap();
        while game.turn().is_some() {
            // Random moves and departures lead to positions that bots alone would never reach.
            let leaver = Seat(rng.u8(..game.seats()));
            let mv = match rng.u8(..200) {
                0 if game.is_in(leaver) && game.seats() > 2 => Move::resign(leaver),
                0..100 => rng.choice(game.legal()).unwrap(),
                100..130 => choose(&game, rng.u8(1..=6), Duration::ZERO, 1).unwrap(),
                _ => choice(&game, rng.u8(1..=2), rng.u64(..)),
            };
            game.play(mv).unwrap();
        }
        assert_eq!(choose(&game, 1, Duration::ZERO, 1), None);
    }
}

#[test]
fn a_stopped_game_gets_no_move() {
    let mut game = Game::new(&Rules::hex(5)).unwrap();
    game.stop();
    assert_eq!(choose(&game, 1, Duration::MAX, 1), None);
}

#[test]
fn a_seed_repeats_its_move_and_other_seeds_vary() {
    for (rules, opening) in [(Rules::hex(9), "a1"), (Rules::chexs(3), "")] {
        let mut game = Game::new(&rules).unwrap();
        play(&mut game, opening);
        let moves = || (0..10).map(|seed| choice(&game, 2, seed)).collect::<Vec<_>>();
        let first = moves();
        assert_eq!(first, moves());
        assert!(first.iter().any(|&mv| mv != first[0]));
    }
}

#[test]
fn think_times_rise_from_under_half_a_second_to_a_few_seconds() {
    let times = [1, 2, 3, 4, 5].map(think_time);
    assert!(times.is_sorted() && times[0] < Duration::from_millis(500));
    assert!((2..=5).contains(&times[4].as_secs()));
    assert_eq!([think_time(0), think_time(200)], [times[0], times[4]]);
}
