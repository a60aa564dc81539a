//! The network and its file.

use fastrand::Rng;
use hexhall_engine::Board;
use hexhall_engine::network::{Network, input_planes};
use hexhall_rules::internal::{Colour, Point};

use crate::{board, random_board};

const WEIGHTS: &[u8] = include_bytes!("../../weights.bin");

#[test]
fn only_a_whole_file_of_weights_is_read() {
    assert!(WEIGHTS.len() < 2_000_000 && Network::from_bytes(WEIGHTS).is_some());
    let cut = &WEIGHTS[..WEIGHTS.len() - 4];
    for bytes in
        [&[], &WEIGHTS[1..], cut, &[WEIGHTS, &[0]].concat(), &[cut, &f32::NAN.to_le_bytes()].concat()]
    {
        assert!(Network::from_bytes(bytes).is_none());
    }
}

#[test]
fn weights_that_could_overflow_a_16_bit_sum_are_refused() {
    let mut bytes = WEIGHTS.to_vec();
    bytes[9..][..1024].fill(127);
    assert!(Network::from_bytes(&bytes).is_none());
}

#[test]
fn positions_that_are_the_same_game_get_the_same_value() {
    let mut rng = Rng::with_seed(1);
    for size in [3, 11, 13, 19, 53] {
        let board = random_board(size, size.into(), &mut rng);
        let mirrored = Board::with_stones(size, board.to_move().rival(), |Point { column, row }| {
            board.stone(board.cell(Point { column: row, row: column })).map(Colour::rival)
        });
        let last = board.cells().end - 1;
        let turned = Board::with_stones(size, board.to_move(), |point| board.stone(last - board.cell(point)));
        let value = |board, is_turned| Network::built_in().evaluate(board, is_turned, 1.0).value;
        assert_eq!([value(&mirrored, false), value(&turned, true)], [value(&board, false); 2]);
    }
}

#[test]
fn the_policy_covers_the_empty_cells_and_adds_up_to_one() {
    let board = random_board(9, 20, &mut Rng::with_seed(1));
    let policy = Network::built_in().evaluate(&board, false, 1.0).policy;
    assert!(policy.iter().map(|&(cell, _)| cell).eq(board.empty_cells()));
    assert!((policy.iter().map(|&(_, prior)| prior).sum::<f32>() - 1.0).abs() < 1e-4);
}

#[test]
fn the_input_shows_which_cells_a_bridge_would_join_to_the_side() {
    let board = board(Colour::Red, ". . . . . / . . R . . / . . . . . / . . . . . / . . . . .");
    let planes = input_planes(&board);
    let marks: String = planes.chunks(32).map(|cell| if cell[6] > 0 { 'x' } else { '.' }).collect();
    assert_eq!(marks, ["xxxxx", "xxxx.", "xxxx.", ".x...", "....."].concat());
}

#[test]
fn it_has_learned_that_the_centre_is_a_stronger_opening_than_its_own_edge() {
    for size in [9, 11, 13] {
        let empty = Board::new(size);
        let value_after = |cell| -Network::built_in().evaluate(&empty.after(cell), false, 1.0).value;
        let (centre, edge) = (value_after(empty.cells().end / 2), value_after(2));
        assert!(centre > edge.max(0.0), "{centre} and {edge} on {size}");
    }
}
