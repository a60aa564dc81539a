//! How an engine names cells.

use hexhall_rules::cells;

/// Go's letters, which leave out `i`.
const LETTERS: &[u8; 25] = b"abcdefghjklmnopqrstuvwxyz";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    /// As Hexhall does: MoHex, Wolve, and Selinger's KataHex.
    Hex,
    /// The Hex branches of KataGomo draw a board of this size on a Go board. They use every second line and
    /// column, shift each row right by one, and count lines from the bottom.
    OnGoBoard(u8),
}

impl Coordinates {
    /// The engine's name for a cell.
    pub fn to_engine(self, cell: &str) -> String {
        let (Self::OnGoBoard(size), Some((column, row))) = (self, cells::hex_cell(cell)) else {
            return cell.into();
        };
        let x = 2 * usize::from(column) + usize::from(row) + 1;
        let places = (x / LETTERS.len()).checked_sub(1).into_iter().chain([x % LETTERS.len()]);
        let letters: String = places.map(|place| char::from(LETTERS[place])).collect();
        format!("{letters}{}", 2 * u32::from(size.saturating_sub(row)))
    }

    /// The cell that the engine means by a name in lower case, if it is one.
    pub fn to_hexhall(self, name: &str) -> Option<String> {
        let Self::OnGoBoard(size) = self else { return cells::hex_cell(name).map(|_| name.into()) };
        let mut all = (0..size).flat_map(|row| (0..size).map(move |column| cells::hex_name(column, row)));
        all.find(|cell| self.to_engine(cell) == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_on_a_go_board_are_as_katagomo_prints_them() {
        for (size, cell, name) in
            [(11, "a1", "b22"), (11, "k1", "w22"), (11, "a11", "m2"), (11, "k11", "ag2"), (53, "ba53", "fh2")]
        {
            assert_eq!(Coordinates::OnGoBoard(size).to_engine(cell), name);
            assert_eq!(Coordinates::OnGoBoard(size).to_hexhall(name).as_deref(), Some(cell));
        }
        assert_eq!(Coordinates::OnGoBoard(11).to_hexhall("a1"), None);
    }
}
