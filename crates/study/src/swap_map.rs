//! What a first stone of Hex is worth.

use hexhall_engine::Budget;
use hexhall_rules::{Game, HexRules, Rules, Swap, cells};

use crate::evaluation;

/// The largest board that has a map.
pub const LARGEST: u8 = 19;
/// Simulations times cells, for each stone.
const WORK: u64 = 200 * 121;

/// The chance of whoever holds the first stone, and whether it is proved. Cells count row by row.
pub fn first_stone(size: u8, cell: usize) -> Option<(f32, bool)> {
    let mut game = Game::new(&Rules::Hex(HexRules::new(size, Swap::None, false))).ok()?;
    game.play(game.parse(&name(size, cell)).ok()?).ok()?;
    let evaluation = evaluation::hex(&game, Budget::simulations(WORK / u64::from(size).pow(2)));
    let evaluation = evaluation.unwrap_or_else(|| evaluation::ended(&game));
    Some((evaluation.win[0], evaluation.proven))
}

/// The name of a cell that is counted row by row.
pub fn name(size: u8, cell: usize) -> String {
    cells::hex_name((cell % usize::from(size)) as u8, (cell / usize::from(size)) as u8)
}
