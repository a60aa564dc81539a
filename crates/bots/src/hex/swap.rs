//! The first two moves under the swap rule. Playouts judge an almost empty board poorly, so these are
//! rules of thumb.

use fastrand::Rng;
use hexhall_rules::internal::Point;

/// Whether Red's first stone is worth taking over.
pub fn is_strong_opening(size: u8, stone: Point) -> bool {
    let last = size - 1;
    let Point { column, row } = if stone.row > last / 2 { half_turned(size, stone) } else { stone };
    let on_short_diagonal = column + row == last;
    let off_blue_sides = column > 0 && column < last;
    on_short_diagonal
        || match (size, row) {
            (3, 1) => true,
            (4, _) | (_, 0) => false,
            (..=6, 1) => column > 0,
            (_, 1) => column == last,
            (..=5, _) => off_blue_sides,
            _ => column > 0 || row == last / 2,
        }
}

/// A first move that leaves the game close whether or not it is swapped.
pub fn fair_opening(size: u8, rng: &mut Rng) -> Point {
    let choices: &[(u8, u8)] = match size {
        ..=2 => &[(0, 0)],
        3 => &[(1, 0)],
        4..=6 => &[(0, 1)],
        _ => &[(0, 1), (0, 2), (1, 1), (2, 1)],
    };
    let (column, row) = choices[rng.usize(..choices.len())];
    let point = Point { column, row };
    if rng.bool() { half_turned(size, point) } else { point }
}

/// The same cell seen from the other end of the board.
fn half_turned(size: u8, point: Point) -> Point {
    Point { column: size - 1 - point.column, row: size - 1 - point.row }
}
