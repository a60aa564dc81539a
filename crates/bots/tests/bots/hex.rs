//! The Hex player.

use std::time::Duration;

use fastrand::Rng;
use hexhall_bots::{accepts_draw, choose};
use hexhall_rules::{Game, HexRules, Move, Rules, Seat, Swap, cells};

use crate::{choice, play};

fn hex(size: u8, swap: Swap, moves: &str) -> Game {
    let mut game = Game::new(&Rules::Hex(HexRules::new(size, swap, true))).unwrap();
    play(&mut game, moves);
    game
}

fn after(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.play(mv).unwrap();
    game
}

fn winning_moves(game: &Game) -> Vec<Move> {
    game.legal().into_iter().filter(|&mv| after(game, mv).outcome().is_some()).collect()
}

#[test]
fn every_level_takes_a_one_move_win_and_blocks_a_one_move_loss_even_with_no_time() {
    let (mut rng, mut wins, mut blocks) = (Rng::with_seed(1), 0, 0);
    for size in (2..=9).cycle().take(40) {
        let mut game = hex(size, Swap::None, "");
        let pass = game.parse("pass").unwrap();
        while game.turn().is_some() {
            let (own, threats) = (winning_moves(&game), winning_moves(&after(&game, pass)));
            wins += usize::from(!own.is_empty());
            blocks += usize::from(own.is_empty() && threats.len() == 1);
            let urgent = if own.is_empty() { threats } else { own };
            for level in (1..=6).filter(|_| !urgent.is_empty()) {
                let mv = choose(&game, level, Duration::ZERO, 1).unwrap();
                assert!(urgent.contains(&mv), "{mv} in {:?}", game.position());
            }
            let stones: Vec<_> = game.legal().into_iter().filter(|&mv| mv != pass).collect();
            game.play(rng.choice(stones).unwrap()).unwrap();
        }
    }
    assert!(wins > 40 && blocks > 40, "{wins} wins, {blocks} blocks");
}

#[test]
fn it_plays_on_every_size() {
    for size in 1..=53 {
        let mut game = hex(size, if size % 2 == 0 { Swap::Pieces } else { Swap::Sides }, "");
        for ply in 0..if size <= 13 { u64::MAX } else { 4 } {
            if game.turn().is_none() {
                break;
            }
            game.play(choice(&game, 1, ply)).unwrap();
        }
        assert_eq!(game.outcome().is_some(), size <= 13);
    }
}

#[test]
fn it_beats_random_play_in_both_colours() {
    let mut rng = Rng::with_seed(1);
    for bot in [Seat(0), Seat(1)].into_iter().cycle().take(10) {
        let mut game = Game::new(&Rules::hex(9)).unwrap();
        while let Some(seat) = game.turn() {
            let mv = if seat == bot { choice(&game, 2, 1) } else { rng.choice(game.legal()).unwrap() };
            game.play(mv).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(bot));
    }
}

fn swaps(size: u8, swap: Swap, opening: &str) -> bool {
    choice(&hex(size, swap, opening), 1, 1).to_string() == "swap"
}

#[test]
fn on_solved_boards_it_swaps_exactly_the_winning_openings() {
    for (size, winning) in [
        (2, "b1 a2"),
        (3, "c1 a2 b2 c2 a3"),
        (4, "d1 c2 b3 a4"),
        (5, "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5"),
    ] {
        let openings = (0..size).flat_map(|row| (0..size).map(move |column| cells::hex_name(column, row)));
        for swap in [Swap::Pieces, Swap::Sides] {
            let swapped: Vec<_> = openings.clone().filter(|opening| swaps(size, swap, opening)).collect();
            assert_eq!(swapped.join(" "), winning);
        }
    }
}

#[test]
fn on_larger_boards_it_swaps_the_centre_leaves_its_own_edge_and_opens_modestly() {
    for size in 5..=53 {
        let centre = cells::hex_name(size / 2, size / 2);
        assert!(swaps(size, Swap::Pieces, &centre) && !swaps(size, Swap::None, &centre));
        assert!(!swaps(size, Swap::Pieces, "a1") && !swaps(size, Swap::Pieces, "c1"));
        let opening = choice(&hex(size, Swap::Pieces, ""), 5, size.into());
        assert!(!swaps(size, Swap::Pieces, &opening.to_string()), "{opening} on {size}");
    }
}

#[test]
fn with_no_swap_rule_it_opens_strongly() {
    for seed in 0..3 {
        let opening = choice(&hex(7, Swap::None, ""), 3, seed);
        assert!(swaps(7, Swap::Pieces, &opening.to_string()), "{opening}");
    }
}

#[test]
fn it_never_agrees_to_a_draw() {
    assert!(!accepts_draw(&hex(5, Swap::None, "c3"), Seat(1)));
}
