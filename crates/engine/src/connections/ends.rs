//! What a connection can join: a colour's two sides, its chains of stones, and the empty cells.

use hexhall_rules::internal::Colour;

use crate::{Board, Cell};

/// The sides are 0 and 1, each with the chains that touch it. The other chains come next, then the cells.
pub type End = usize;

pub struct Ends {
    /// How many of the ends are sides or chains.
    solid: usize,
    empty_cells: Vec<Cell>,
    /// Each pair of ends that touch, perhaps more than once.
    pub touching: Vec<(End, End)>,
}

impl Ends {
    /// The colour must not have joined its sides already.
    pub fn new(board: &Board, colour: Colour) -> Ends {
        let mut end_of = vec![None; board.cells().len()];
        let mut label_chains = |mut pending: Vec<Cell>, end: End| {
            let mut is_any_new = false;
            while let Some(cell) = pending.pop() {
                if board.stone(cell) == Some(colour) && end_of[usize::from(cell)].is_none() {
                    end_of[usize::from(cell)] = Some(end);
                    pending.extend(board.neighbours(cell));
                    is_any_new = true;
                }
            }
            is_any_new
        };
        for side in 0..2 {
            label_chains(board.side(colour, side).collect(), side);
        }
        let mut solid = 2;
        for cell in board.cells().filter(|&cell| board.stone(cell) == Some(colour)) {
            solid += usize::from(label_chains(vec![cell], solid));
        }
        let empty_cells: Vec<Cell> = board.empty_cells().collect();
        for (end, &cell) in (solid..).zip(&empty_cells) {
            end_of[usize::from(cell)] = Some(end);
        }

        let end_of = |cell: Cell| end_of[usize::from(cell)];
        let mut touching = Vec::new();
        for side in 0..2 {
            touching.extend(board.side(colour, side).filter_map(end_of).map(|end| (side, end)));
        }
        for (end, &cell) in (solid..).zip(&empty_cells) {
            touching.extend(board.neighbours(cell).filter_map(end_of).map(|other| (other, end)));
        }
        touching.retain(|(first, second)| first < second);
        Ends { solid, empty_cells, touching }
    }

    pub fn count(&self) -> usize {
        self.solid + self.empty_cells.len()
    }

    pub fn is_side(end: End) -> bool {
        end < 2
    }

    /// None for a side or a chain.
    pub fn empty_cell(&self, end: End) -> Option<Cell> {
        end.checked_sub(self.solid).map(|index| self.empty_cells[index])
    }
}
