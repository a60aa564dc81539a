//! Dead and captured cells, found from each cell's six neighbours.

use std::sync::LazyLock;

use hexhall_rules::internal::{Colour, Point};

use crate::board::STEPS;
use crate::{Board, Cell};

/// A cell's neighbours, clockwise. Beyond the board they are stones of that side's colour.
type Ring = [Option<Colour>; 6];

const CONTENTS: [Option<Colour>; 3] = [None, Some(Colour::Red), Some(Colour::Blue)];

/// Whether a cell is dead, by its ring read as a number in base 3.
static DEAD: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let ring = |number: usize| std::array::from_fn(|place| CONTENTS[number / 3usize.pow(place as u32) % 3]);
    (0..729).map(ring).map(|ring| is_bypassed(ring, Colour::Red) || is_bypassed(ring, Colour::Blue)).collect()
});

/// Whether any two neighbours that this colour could use touch, or are joined round the ring by its stones.
fn is_bypassed(ring: Ring, colour: Colour) -> bool {
    let is_usable = |place: &usize| ring[*place] != Some(colour.rival());
    let is_joined = |from: usize, to: usize| (from + 1..to).all(|place| ring[place % 6] == Some(colour));
    (0..6)
        .filter(is_usable)
        .all(|from| (from + 1..6).filter(is_usable).all(|to| is_joined(from, to) || is_joined(to, from + 6)))
}

fn ring(board: &Board, cell: Cell) -> Ring {
    let Point { column, row } = board.point(cell);
    STEPS.map(|(right, down)| match (column.wrapping_add_signed(right), row.wrapping_add_signed(down)) {
        (_, row) if row >= board.size() => Some(Colour::Red),
        (column, _) if column >= board.size() => Some(Colour::Blue),
        (column, row) => board.stone(board.cell(Point { column, row })),
    })
}

fn is_dead_within(ring: Ring) -> bool {
    DEAD[ring
        .iter()
        .rev()
        .fold(0, |number, content| 3 * number + content.map_or(0, |colour| 1 + colour as usize))]
}

/// Whether a stone here could never matter to who wins.
pub fn is_dead(board: &Board, cell: Cell) -> bool {
    is_dead_within(ring(board, cell))
}

/// The board with its captured cells filled in, which has the same winner under best play. A colour has
/// captured two neighbouring cells if its stone on either would leave the other dead.
pub fn fill_captured(board: &Board) -> Board {
    let mut board = board.clone();
    let mut pending: Vec<Cell> = board.empty_cells().collect();
    while let Some(cell) = pending.pop() {
        if board.stone(cell).is_none()
            && let Some((partner, colour)) = captured_with(&board, cell)
        {
            for filled in [cell, partner] {
                board.put(filled, colour);
                pending.extend(board.neighbours(filled));
            }
        }
    }
    board
}

fn captured_with(board: &Board, cell: Cell) -> Option<(Cell, Colour)> {
    let (around, Point { column, row }) = (ring(board, cell), board.point(cell));
    let is_killed = |mut ring: Ring, place: usize, colour: Colour| {
        ring[place] = Some(colour);
        is_dead_within(ring)
    };
    (0..6).filter(|&place| around[place].is_none()).find_map(|place| {
        let (right, down) = STEPS[place];
        let partner = board
            .cell(Point { column: column.wrapping_add_signed(right), row: row.wrapping_add_signed(down) });
        let captures = |&colour: &Colour| {
            is_killed(around, place, colour) && is_killed(ring(board, partner), (place + 3) % 6, colour)
        };
        [Colour::Red, Colour::Blue].into_iter().find(captures).map(|colour| (partner, colour))
    })
}
