use std::collections::BTreeMap;

use hexhall_protocol::State;
use hexhall_rules::{ArmyPosition, ChexsPosition, Piece, Seat, cells};

use super::{APOTHEM, Canvas, HIGHLIGHT, INK, Point, RADIUS, cell_shape};

/// The drawings that the web client uses too.
const PIECES: &str = include_str!("../../../../web/pieces.svg");
/// Red, white and black, softened so that the armies of those colours stand out.
const CELLS: [&str; 3] = ["#d9a08b", "#f1e6d0", "#9d958a"];
const ARMIES: [&str; 6] = ["#ffffff", "#26221f", "#d1362f", "#2e9147", "#2f6fd6", "#f5c518"];
const ABANDONED: &str = "#b9b4ad";

/// Draws the board, and returns the colours of each seat's armies.
pub(super) fn draw(canvas: &mut Canvas, state: &State, position: &ChexsPosition) -> Vec<Vec<&'static str>> {
    let symbols =
        PIECES.find("<symbol").zip(PIECES.rfind("</svg>")).map_or("", |(from, to)| &PIECES[from..to]);
    canvas.add(format!("<defs>{}\n{symbols}</defs>", cell_shape(0.0)));
    let centres = board(canvas, position.armies.len() as u8);
    for cell in
        state.moves.last().into_iter().flat_map(|mv| cells_of(mv)).filter_map(|name| centres.get(name))
    {
        canvas.cell(*cell, &format!("fill=\"{HIGHLIGHT}\" fill-opacity=\"0.6\""));
    }
    for (army, colour) in position.armies.iter().zip(ARMIES) {
        pieces(canvas, army, colour, &centres);
    }
    let colours_of = |seat| {
        let armies = position.armies.iter().zip(ARMIES);
        armies.filter(|(army, _)| army.owner == Some(seat)).map(|(_, colour)| colour).collect()
    };
    (0..position.armies.len() as u8).map(Seat).map(colours_of).collect()
}

/// Draws the cells with their files and ranks, and returns their centres by name.
fn board(canvas: &mut Canvas, armies: u8) -> BTreeMap<String, Point> {
    let board = cells::chexs_cells(armies);
    let reach = board.iter().map(|(_, q, _)| *q).max().unwrap_or(0);
    let centre = |q: i8, r: i8| (1.5 * RADIUS * f64::from(q), APOTHEM * f64::from(2 * r + q));
    for (name, q, r) in &board {
        let (x, y) = centre(*q, *r);
        let fill = CELLS[(q - r).rem_euclid(3) as usize];
        canvas.cell((x, y), &format!("fill=\"{fill}\" stroke=\"#6f665b\" stroke-width=\"0.7\""));
        let (file, rank) = name.split_at(1);
        if rank == "1" {
            canvas.label((x, y + APOTHEM + 10.0), file);
        }
        // A rank is a V, numbered at both its ends.
        for (side, is_end) in [(-1.0, *q == -reach || q + r == -reach), (1.0, *q == reach || *r == -reach)] {
            if is_end {
                canvas.label((x + side * 1.2 * RADIUS, y - 0.85 * APOTHEM), rank);
            }
        }
    }
    board.into_iter().map(|(name, q, r)| (name, centre(q, r))).collect()
}

fn pieces(canvas: &mut Canvas, army: &ArmyPosition, colour: &str, centres: &BTreeMap<String, Point>) {
    let fill = if army.owner.is_some() { colour } else { ABANDONED };
    let stroke = if fill == ARMIES[1] { "#d8d2c8" } else { INK };
    canvas.add(format!("<g fill=\"{fill}\" stroke=\"{stroke}\">"));
    for (cell, piece) in &army.pieces {
        let Some(&(x, y)) = centres.get(cell) else { continue };
        if *piece == Piece::King && !army.checked_by.is_empty() {
            canvas.circle((x, y), 16.0, "fill=\"none\" stroke=\"#e0001b\" stroke-width=\"2.5\"");
        }
        canvas.add(format!(
            "<use href=\"#piece-{}\" x=\"{:.1}\" y=\"{:.1}\" width=\"32\" height=\"32\"/>",
            piece.letter(),
            x - 16.0,
            y - 16.5,
        ));
    }
    canvas.add("</g>");
}

/// The two cells of a move such as `e2f5` or `a5a6q`.
fn cells_of(mv: &str) -> [&str; 2] {
    let mv = mv.trim_end_matches(char::is_alphabetic);
    let (from, to) = mv.split_at(mv.rfind(char::is_alphabetic).unwrap_or(0));
    [from, to]
}
