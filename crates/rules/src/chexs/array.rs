//! The starting array, as data.

use super::{BoardSize, Cell, Geometry};
use crate::Piece::{self, Bishop, King, Knight, Pawn, Queen, Rook};

/// The bottom army on the small board. Every army stands this way in its own corner.
#[rustfmt::skip]
const ARRAY: [(&str, Piece); 16] = [
    ("f1", King), ("f2", Queen), ("d1", Rook), ("h1", Rook),
    ("e1", Bishop), ("g1", Bishop), ("e2", Knight), ("g2", Knight),
    ("c1", Pawn), ("d2", Pawn), ("e3", Pawn), ("f4", Pawn),
    ("f3", Pawn), ("g3", Pawn), ("h2", Pawn), ("i1", Pawn),
];

/// What a pawn may become, and how many of each a whole army has.
pub(super) const OFFICERS: [(Piece, u32); 4] = [(Queen, 1), (Rook, 2), (Bishop, 2), (Knight, 2)];

/// Each army's corner, clockwise from the bottom; empty unless there are 2 to 6 armies.
pub(crate) fn corners(armies: u8) -> &'static [u8] {
    match armies {
        2 => &[0, 3],
        3 => &[0, 2, 4],
        4 => &[0, 1, 3, 4],
        5 => &[0, 1, 2, 3, 4],
        6 => &[0, 1, 2, 3, 4, 5],
        _ => &[],
    }
}

/// Where the army of this corner starts.
pub(super) fn starting_pieces(geometry: &Geometry, corner: u8) -> impl Iterator<Item = (Cell, Piece)> {
    let small = BoardSize::Small.geometry();
    ARRAY.into_iter().filter_map(move |(name, piece)| {
        let (q, r) = small.axial(small.parse(name)?);
        let at_bottom = (q, r + geometry.radius() - small.radius());
        Some((geometry.at(Geometry::turned(at_bottom, corner))?, piece))
    })
}
