//! Cell names and geometry, for those who draw boards.

use crate::Army;
use crate::chexs::{self, BoardSize};
use crate::hex::Point;

/// The name of a Hex cell from its column and row, both counted from 0: (5, 5) is `f6`.
pub fn hex_name(column: u8, row: u8) -> String {
    Point { column, row }.to_string()
}

/// The column and row, from 0, of a Hex cell named in either case; none beyond 53 by 53.
pub fn hex_cell(name: &str) -> Option<(u8, u8)> {
    Point::parse(name).map(|point| (point.column, point.row))
}

/// Every cell of the Chexs board for this many armies, as its name and axial coordinates q and r.
/// Empty unless there are 2 to 6 armies.
///
/// (0, 0) is the centre, q grows to the right and r downward, so that with flat-topped cells
/// x = 1.5 q and y = √3 (r + q / 2).
pub fn chexs_cells(armies: u8) -> Vec<(String, i8, i8)> {
    let Some(geometry) = BoardSize::of(armies).map(BoardSize::geometry) else { return Vec::new() };
    let describe = |cell| {
        let (q, r) = geometry.axial(cell);
        (geometry.name(cell).to_owned(), q, r)
    };
    geometry.cells().map(describe).collect()
}

/// The corner in which an army starts: 0 is the bottom, and they count clockwise.
pub fn chexs_corner(armies: u8, army: Army) -> Option<u8> {
    chexs::corners(armies).get(army.index()).copied()
}
