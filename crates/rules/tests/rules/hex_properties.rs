//! What holds in every Hex game, tried on seeded random ones, and the swap rule.

use std::collections::HashSet;

use fastrand::Rng;
use hexhall_rules::{Game, HexPosition, HexRules, Move, Position, Reason, Rules, Seat, Swap, cells};
use serde_json::json;

use crate::{game, legal, play};

type Cell = (u8, u8);

fn position(game: &Game) -> HexPosition {
    let Position::Hex(position) = game.position() else { panic!("not Hex") };
    position
}

fn read(names: &[String]) -> Vec<Cell> {
    names.iter().map(|name| cells::hex_cell(name).unwrap()).collect()
}

fn every_cell(size: u8) -> Vec<Cell> {
    (0..size).flat_map(|column| (0..size).map(move |row| (column, row))).collect()
}

/// The length of a shortest chain between a colour's sides, by flooding from one of them.
fn chain_length(stones: &[Cell], size: u8, is_red: bool) -> Option<usize> {
    let along = |&(column, row): &Cell| if is_red { row } else { column };
    let mut dry: HashSet<Cell> = stones.iter().copied().collect();
    let mut wave: Vec<Cell> = dry.extract_if(|cell| along(cell) == 0).collect();
    for length in 1.. {
        if wave.is_empty() || wave.iter().any(|cell| along(cell) == size - 1) {
            return (!wave.is_empty()).then_some(length);
        }
        let around = |(c, r): Cell| {
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
            steps.map(|(right, down)| (c.wrapping_add_signed(right), r.wrapping_add_signed(down)))
        };
        wave = wave.into_iter().flat_map(around).filter(|cell| dry.remove(cell)).collect();
    }
    unreachable!()
}

#[test]
fn a_full_board_has_exactly_one_winner_and_the_game_finds_the_first_chain() {
    let mut rng = Rng::with_seed(1);
    for size in (1..=53).chain((1..=11).cycle().take(300)) {
        let mut order = every_cell(size);
        rng.shuffle(&mut order);
        let stones = |is_red: bool, played: usize| -> Vec<Cell> {
            order[..played].iter().copied().skip((!is_red).into()).step_by(2).collect()
        };
        let chain = |is_red, played| chain_length(&stones(is_red, played), size, is_red);
        let red_wins = chain(true, order.len()).is_some();
        assert_ne!(red_wins, chain(false, order.len()).is_some());

        let (mut game, mut played) = (Game::new(&Rules::hex(size)).unwrap(), 0);
        while game.turn().is_some() {
            play(&mut game, &cells::hex_name(order[played].0, order[played].1));
            played += 1;
        }
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.reason, outcome.winner), (Reason::Connection, Some(Seat((!red_wins).into()))));
        assert_eq!(chain(red_wins, played - 1), None);
        let (path, own) = (read(&outcome.path.unwrap()), stones(red_wins, played));
        assert_eq!(Some(path.len()), chain(red_wins, played));
        assert_eq!(Some(path.len()), chain_length(&path, size, red_wins));
        assert!(path.iter().all(|cell| own.contains(cell)));
    }
}

#[test]
fn check_accepts_exactly_the_legal_moves() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let (size, swap) = (rng.u8(1..=4), rng.choice([Swap::Pieces, Swap::Sides, Swap::None]).unwrap());
        let mut game = Game::new(&Rules::Hex(HexRules::new(size, swap, rng.bool()))).unwrap();
        let larger = Game::new(&Rules::hex(5)).unwrap();
        let all =
            [larger.legal(), ["swap", "pass"].map(|text| larger.parse(text).unwrap()).to_vec()].concat();
        loop {
            let accepted: Vec<Move> = all.iter().copied().filter(|&mv| game.check(mv).is_ok()).collect();
            assert_eq!(accepted, game.legal());
            assert_eq!(position(&game).can_swap, legal(&game).contains(&"swap".into()));
            let Some(mv) = rng.choice(accepted) else { break };
            assert_eq!(game.parse(&mv.to_string()), Ok(mv));
            game.play(mv).unwrap();
        }
        assert!(game.outcome().is_some());
    }
}

#[test]
fn every_cell_name_round_trips_in_either_case() {
    for (column, row) in every_cell(53) {
        let name = cells::hex_name(column, row);
        assert_eq!(cells::hex_cell(&name), Some((column, row)));
        assert_eq!(cells::hex_cell(&name.to_uppercase()), Some((column, row)));
    }
    let names = [(0, 0), (25, 25), (26, 26), (51, 0), (52, 52)].map(|(c, r)| cells::hex_name(c, r));
    assert_eq!(names, ["a1", "z26", "aa27", "az1", "ba53"]);
    for name in ["", "a", "1", "a0", "a01", "a54", "bb1", "zz1", "aaa1", "a1a", "a+1", "é1"] {
        assert_eq!(cells::hex_cell(name), None, "{name}");
    }
}

#[test]
fn each_swap_leaves_seat_0_to_move_and_credits_the_right_seat() {
    let pieces = json!({"red": [], "blue": ["c1"], "red_seat": 0, "can_swap": false});
    let sides = json!({"red": ["a3"], "blue": [], "red_seat": 1, "can_swap": false});
    for (swap, expected, rest, path) in [
        ("pieces", pieces, ["a3", "b1", "b3", "a1"], ["a1", "b1", "c1"]),
        ("sides", sides, ["c1", "a2", "c2", "a1"], ["a1", "a2", "a3"]),
    ] {
        let mut game = game(json!({"kind": "hex", "size": 3, "swap": swap}));
        ["a3", "swap"].into_iter().for_each(|text| play(&mut game, text));
        assert_eq!((json!(game.position()), game.turn()), (expected, Some(Seat(0))));
        rest.into_iter().for_each(|text| play(&mut game, text));
        let result = json!({"reason": "connection", "winner": 1, "ranks": [2, 1], "path": path});
        assert_eq!(json!(game.outcome()), result);
    }
}

#[test]
fn either_seat_may_leave_at_any_time() {
    for (text, result) in [
        ("resign:0", json!({"reason": "resignation", "winner": 1, "ranks": [2, 1]})),
        ("timeout:1", json!({"reason": "timeout", "winner": 0, "ranks": [1, 2]})),
    ] {
        let mut game = game(json!({"kind": "hex"}));
        ["f6", text].into_iter().for_each(|text| play(&mut game, text));
        assert_eq!(json!(game.outcome()), result);
        assert_eq!((game.turn(), game.legal(), position(&game).can_swap), (None, vec![], false));
    }
}
