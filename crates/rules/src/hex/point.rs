//! A cell of the Hex board, and its name.

use std::fmt;

use super::LARGEST;

/// A Hex cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    /// From 0, at the left.
    pub column: u8,
    /// From 0, at the top.
    pub row: u8,
}

impl Point {
    /// Reads a name in either case; none if it is beyond the largest board.
    pub(crate) fn parse(name: &str) -> Option<Point> {
        let letter =
            |byte: u8| byte.is_ascii_alphabetic().then(|| u32::from(byte.to_ascii_lowercase() - b'a'));
        let (letters, digits) = name.split_at(name.find(|c: char| ('1'..='9').contains(&c))?);
        let column = match *letters.as_bytes() {
            [only] => letter(only)?,
            [first, second] => (letter(first)? + 1) * 26 + letter(second)?,
            _ => return None,
        };
        let point = Point { column: column.try_into().ok()?, row: digits.parse::<u8>().ok()? - 1 };
        point.is_within(LARGEST).then_some(point)
    }

    pub(crate) fn is_within(self, size: u8) -> bool {
        self.column < size && self.row < size
    }

    /// The reflection in the long diagonal.
    pub(crate) fn mirrored(self) -> Point {
        Point { column: self.row, row: self.column }
    }

    pub(crate) fn neighbours(self, size: u8) -> impl Iterator<Item = Point> {
        [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
            .into_iter()
            .map(move |(right, down)| Point {
                column: self.column.wrapping_add_signed(right),
                row: self.row.wrapping_add_signed(down),
            })
            .filter(move |point| point.is_within(size))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.column >= 26 {
            write!(f, "{}", char::from(b'a' + self.column / 26 - 1))?;
        }
        write!(f, "{}{}", char::from(b'a' + self.column % 26), u16::from(self.row) + 1)
    }
}
