//! The Chexs board in text. Ranks bend, which makes edge labels hard to follow, so empty cells show their names.

use anstyle::{Ansi256Color, Style};
use hexhall_rules::{Army, ChexsPosition, Piece, cells};

use crate::text::{PLAIN, Text};

const CELL_WIDTH: usize = 4;
/// Red, white and black, in shades that show on dark and light backgrounds.
const CELLS: [u8; 3] = [167, 247, 241];
/// Each army's letter, ink and ground.
const ARMIES: [(char, u8, u8); 6] =
    [('w', 16, 255), ('k', 231, 237), ('r', 231, 160), ('g', 231, 28), ('b', 231, 26), ('y', 16, 220)];
const ABANDONED: (char, u8, u8) = ('x', 16, 245);

/// The letter and style of an army's pieces; `None` for an abandoned one.
pub fn look(army: Option<Army>) -> (char, Style) {
    let (letter, ink, ground) = army.and_then(|army| ARMIES.get(army.index())).copied().unwrap_or(ABANDONED);
    (letter, Ansi256Color(ink).on(Ansi256Color(ground)).bold())
}

/// The cells of a move such as `e2f5` or `a5a6q`.
pub fn cells_of(mv: &str) -> (&str, &str) {
    let mv = mv.trim_end_matches(char::is_alphabetic);
    mv.split_at(mv.rfind(char::is_alphabetic).unwrap_or(0))
}

/// A piece is `[wK]`, or `(wK)` if it moved last, or `!wK!` in check.
pub fn draw(text: &mut Text, position: &ChexsPosition, last: Option<&str>) {
    let (from, to) = cells_of(last.unwrap_or_default());
    let mut board = cells::chexs_cells(position.armies.len() as u8);
    let reach = board.iter().map(|(_, q, _)| *q).max().unwrap_or(0);
    // Neighbouring files are half a cell apart, so a cell is two lines high.
    let line = |(_, q, r): &(String, i8, i8)| 2 * r + q;
    board.sort_by_key(|cell| (line(cell), cell.1));
    for cells in board.chunk_by(|a, b| line(a) == line(b)) {
        text.line(PLAIN, " ");
        let mut used = 0;
        for (name, q, r) in cells {
            let start = usize::from((q + reach).unsigned_abs()) * CELL_WIDTH;
            text.add(PLAIN, " ".repeat(start - used));
            used = start + CELL_WIDTH;
            let shade = Ansi256Color(CELLS[(q - r).rem_euclid(3) as usize]).on_default();
            match piece(position, name, name == to) {
                Some((style, piece)) => text.add(style, piece),
                None if name == from => text.add(shade.invert(), format_args!("{name:^CELL_WIDTH$}")),
                None => text.add(shade, format_args!("{name:^CELL_WIDTH$}")),
            };
        }
    }
}

fn piece(position: &ChexsPosition, cell: &str, moved: bool) -> Option<(Style, String)> {
    let (army, number) = position.armies.iter().zip(0..6).find(|(army, _)| army.pieces.contains_key(cell))?;
    let piece = army.pieces[cell];
    let (letter, style) = look(army.owner.map(|_| Army(number)));
    let (open, close) = match (piece == Piece::King && !army.checked_by.is_empty(), moved) {
        (true, _) => ('!', '!'),
        (_, true) => ('(', ')'),
        _ => ('[', ']'),
    };
    Some((style, format!("{open}{letter}{}{close}", piece.letter())))
}

#[cfg(test)]
mod tests {
    use hexhall_rules::{Game, Position, Rules};

    use super::*;

    #[test]
    fn every_board_shows_all_its_cells_within_80_columns() {
        for (players, cells) in [(2, 91), (3, 91), (4, 217), (5, 217), (6, 217)] {
            let Position::Chexs(position) = Game::new(&Rules::chexs(players)).unwrap().position() else {
                unreachable!()
            };
            let mut text = Text::default();
            draw(&mut text, &position, None);
            let picture = text.render(false);
            assert_eq!(picture.split_whitespace().count(), cells);
            assert_eq!(picture.matches('[').count(), 16 * usize::from(players));
            assert_eq!(picture.lines().last().map(str::trim), Some("[wK]"));
            assert!(picture.lines().all(|line| line.len() < 80));
        }
    }
}
