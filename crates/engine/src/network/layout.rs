//! The board as the network sees it.

use hexhall_rules::internal::{Colour, Point};

use crate::board::STEPS;
use crate::{Board, Cell};

/// The cells in a frame one cell wide, so that each has six neighbours at fixed offsets. When Blue is to
/// move the board is mirrored, so the mover always joins the top and the bottom.
pub struct Layout {
    size: usize,
    /// Whether the board is also turned half round, which leaves the game the same.
    pub is_turned: bool,
    /// The index of each cell of the board, by its number.
    pub indices: Vec<usize>,
    /// What to add to an index, wrapping, to reach each neighbour, clockwise.
    pub offsets: [usize; 6],
}

impl Layout {
    pub fn new(board: &Board, is_turned: bool) -> Layout {
        let size = usize::from(board.size());
        let width = size + 2;
        let (across, down) = if board.to_move() == Colour::Red { (1, width) } else { (width, 1) };
        let mut indices = Vec::with_capacity(size * size);
        for row in 1..=size {
            indices.extend((1..=size).map(|column| row * down + column * across));
        }
        if is_turned {
            indices.reverse();
        }
        let offsets =
            STEPS.map(|(right, down)| (isize::from(down) * width as isize + isize::from(right)) as usize);
        Layout { size, is_turned, indices, offsets }
    }

    /// How many indices there are, the frame included.
    pub fn area(&self) -> usize {
        self.width().pow(2)
    }

    pub fn width(&self) -> usize {
        self.size + 2
    }
}

/// The cells in the order of the rows that the network sees, which is the order of a training sample.
pub fn cells_in_view_order(board: &Board) -> impl Iterator<Item = Cell> {
    board.cells().map(|cell| match (board.to_move(), board.point(cell)) {
        (Colour::Red, _) => cell,
        (Colour::Blue, Point { column, row }) => board.cell(Point { column: row, row: column }),
    })
}
