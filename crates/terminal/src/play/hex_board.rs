//! The Hex board in text.

use anstyle::{AnsiColor, Style};
use hexhall_rules::{HexPosition, cells};

use crate::text::{PLAIN, Text};

pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();

/// The last stone is in parentheses, and the winning `path` in reverse video.
pub fn draw(text: &mut Text, size: u8, position: &HexPosition, last: Option<&str>, path: &[String]) {
    let last = match last {
        Some("swap") => position.blue.first().or(position.red.first()).map(String::as_str),
        last => last,
    };
    let last = last.and_then(cells::hex_cell);
    letters(text, size, 3);
    for row in 0..size {
        text.line(PLAIN, " ".repeat(row.into())).add(BLUE, format_args!("{:>3}", row + 1));
        for column in 0..=size {
            let gap = match last {
                Some(cell) if cell == (column, row) => '(',
                Some((left, level)) if (left + 1, level) == (column, row) => ')',
                _ => ' ',
            };
            text.add(PLAIN, gap);
            let name = cells::hex_name(column, row);
            let (style, mark) = match () {
                () if column == size => break,
                () if position.red.contains(&name) => (RED, 'X'),
                () if position.blue.contains(&name) => (BLUE, 'O'),
                () => (PLAIN, '.'),
            };
            text.add(if path.contains(&name) { style.invert() } else { style }, mark);
        }
        text.add(BLUE, row + 1);
    }
    letters(text, size, usize::from(size) + 4);
}

/// The columns' letters. Past `z` a name has two, one above the other.
fn letters(text: &mut Text, size: u8, indent: usize) {
    let names = (0..size).map(|column| format!("{:>3}", cells::hex_name(column, 0)));
    let names: Vec<String> = names.collect();
    for place in usize::from(size <= 26)..2 {
        let letters: Vec<&str> = names.iter().map(|name| &name[place..=place]).collect();
        text.line(PLAIN, " ".repeat(indent)).add(RED, letters.join(" "));
    }
}

#[cfg(test)]
mod tests {
    use hexhall_rules::Seat;

    use super::*;

    fn picture(size: u8, red: &str, blue: &str, last: &str) -> String {
        let position = HexPosition::new(vec![red.into()], vec![blue.into()], Seat(0), false);
        let mut text = Text::default();
        draw(&mut text, size, &position, Some(last), &[]);
        text.render(false)
    }

    #[test]
    fn stones_stand_on_their_cells() {
        let expected = ["   a b c", "  1 . .(O)1", "   2 . . . 2", "    3 X . . 3", "       a b c"];
        assert_eq!(picture(3, "a3", "c1", "c1").lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn wide_boards_name_columns_on_two_lines() {
        let picture = picture(53, "ba1", "a2", "pass");
        let ends: Vec<_> = picture.lines().take(3).map(|line| &line[105..]).collect();
        assert_eq!(ends, ["a b", "z a", " . X 1"]);
    }
}
