use hexhall_protocol::State;
use hexhall_rules::{HexPosition, Seat, cells};

use super::{APOTHEM, Canvas, HIGHLIGHT, INK, Point, RADIUS, cell_shape, corner, points};

const RED: &str = "#d1362f";
const BLUE: &str = "#1f5fbf";

/// Draws the board, and returns each seat's colour.
pub(super) fn draw(canvas: &mut Canvas, state: &State, position: &HexPosition) -> Vec<Vec<&'static str>> {
    let size = state.summary.rules.size().unwrap_or(1);
    canvas.add(format!("<defs>{}</defs>", cell_shape(30.0)));
    edges(canvas, size);
    canvas.add("<g fill=\"#eadfc8\" stroke=\"#8d7f68\">");
    for row in 0..size {
        for column in 0..size {
            canvas.cell(centre(column, row), "");
        }
    }
    canvas.add("</g>");
    for line in 0..size {
        let name = cells::hex_name(line, line);
        let (letters, number) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let (top, left) = (centre(line, 0), centre(0, line));
        canvas.label((top.0 - APOTHEM, top.1 - 1.5 * RADIUS), letters);
        canvas.label((left.0 - 2.0 * APOTHEM, left.1), number);
    }

    for (stones, colour) in [(&position.red, RED), (&position.blue, BLUE)] {
        canvas.add(format!("<g fill=\"{colour}\" stroke=\"{INK}\">"));
        for stone in stones.iter().filter_map(|name| centre_of(name)) {
            canvas.circle(stone, 13.5, "");
        }
        canvas.add("</g>");
    }
    if let Some(path) = state.summary.result.as_ref().and_then(|result| result.path.as_ref()) {
        line(canvas, path.iter().filter_map(|name| centre_of(name)), HIGHLIGHT, 4);
    }
    let last_stone = match state.moves.last().map(String::as_str) {
        Some("swap") => position.blue.first().or(position.red.first()).map(String::as_str),
        last => last,
    };
    if let Some(stone) = last_stone.and_then(centre_of) {
        canvas.circle(stone, 4.5, "fill=\"#fff\"");
    }
    [Seat(0), Seat(1)].map(|seat| vec![if seat == position.red_seat { RED } else { BLUE }]).into()
}

/// Thick lines along the border, whose inner halves the cells then cover.
fn edges(canvas: &mut Canvas, size: u8) {
    let last = size.saturating_sub(1);
    let side = |cell: &dyn Fn(u8) -> Point, angles: [f64; 2]| {
        (0..size).flat_map(|along| angles.map(|angle| corner(cell(along), angle))).collect::<Vec<_>>()
    };
    let (mut top, mut right) =
        (side(&|x| centre(x, 0), [210.0, 270.0]), side(&|y| centre(last, y), [330.0, 30.0]));
    let (mut left, mut bottom) =
        (side(&|y| centre(0, y), [210.0, 150.0]), side(&|x| centre(x, last), [90.0, 30.0]));
    // The two obtuse corners each have an edge that the colours share.
    let middle = |cell: Point, from: f64| {
        let (a, b) = (corner(cell, from), corner(cell, from + 60.0));
        ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0)
    };
    let (top_right, bottom_left) = (middle(centre(last, 0), 270.0), middle(centre(0, last), 90.0));
    top.push(top_right);
    right.insert(0, top_right);
    left.push(bottom_left);
    bottom.insert(0, bottom_left);
    for (side, colour) in [(top, RED), (bottom, RED), (left, BLUE), (right, BLUE)] {
        line(canvas, side.into_iter(), colour, 9);
    }
}

fn line(canvas: &mut Canvas, along: impl Iterator<Item = Point>, colour: &str, width: u8) {
    canvas.add(format!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"/>",
        points(along)
    ));
}

fn centre(column: u8, row: u8) -> Point {
    (APOTHEM * (2.0 * f64::from(column) + f64::from(row)), 1.5 * RADIUS * f64::from(row))
}

fn centre_of(name: &str) -> Option<Point> {
    cells::hex_cell(name).map(|(column, row)| centre(column, row))
}
