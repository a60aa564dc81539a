//! One position and what the network should learn from it, as `training/samples.py` reads it.

use std::io::{self, Write};

use hexhall_engine::network::{cells_in_view_order, input_planes};
use hexhall_engine::{Board, Cell};
use hexhall_rules::internal::Colour;

pub struct Sample<'a> {
    pub board: &'a Board,
    /// The search's policy.
    pub policy: &'a [(Cell, f32)],
    /// The search's policy on the next turn.
    pub reply: &'a [(Cell, f32)],
    pub winner: Colour,
    /// Whether each cell ended up in the winning chain.
    pub chain: &'a [bool],
    /// From -1 to 1, for the colour to move.
    pub value: f32,
}

impl Sample<'_> {
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&input_planes(self.board))?;
        for moves in [self.policy, self.reply] {
            let mut by_cell = vec![0.0; self.chain.len()];
            moves.iter().for_each(|&(cell, probability)| by_cell[usize::from(cell)] = probability);
            for cell in cells_in_view_order(self.board) {
                output.write_all(&f32::to_le_bytes(by_cell[usize::from(cell)]))?;
            }
        }
        let owner = if self.board.to_move() == self.winner { 1 } else { 2 };
        for cell in cells_in_view_order(self.board) {
            output.write_all(&[owner * u8::from(self.chain[usize::from(cell)])])?;
        }
        output.write_all(&self.value.to_le_bytes())
    }
}
