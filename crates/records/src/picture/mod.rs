//! Positions as SVG. Only presentation attributes are used, so a strict content security policy allows them.

mod chexs;
mod hex;
mod png;

use hexhall_protocol::State;
use hexhall_rules::{Position, Seat};
pub use png::{PictureError, png};

/// From a cell's centre to a corner.
const RADIUS: f64 = 20.0;
/// From a cell's centre to the middle of an edge.
const APOTHEM: f64 = RADIUS * 0.866_025_403_784_438_6;
const INK: &str = "#2b2622";
const PAPER: &str = "#faf6ee";
const HIGHLIGHT: &str = "#ffd23f";

type Point = (f64, f64);

/// A picture of the game's position, with its last move marked and its players named.
pub fn svg(state: &State) -> String {
    let mut canvas = Canvas::default();
    let colours = match &state.position {
        Position::Hex(position) => hex::draw(&mut canvas, state, position),
        Position::Chexs(position) => chexs::draw(&mut canvas, state, position),
        _ => Vec::new(),
    };
    canvas.legend(state, &colours);
    let Canvas { body, least, most } = canvas;
    let (x, y) = (least.0 - 8.0, least.1 - 8.0);
    let (width, height) = (most.0 + 8.0 - x, most.1 + 8.0 - y);
    let summary = &state.summary;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\" \
         width=\"{width:.0}\" height=\"{height:.0}\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <title>{} game {}, after move {}</title>\n\
         <rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" fill=\"{PAPER}\"/>\n\
         {body}</svg>\n",
        if matches!(state.position, Position::Hex(_)) { "Hex" } else { "Chexs" },
        escape(&summary.code),
        state.moves.len(),
    )
}

/// Elements, and the box around them and the origin.
#[derive(Default)]
struct Canvas {
    body: String,
    least: Point,
    most: Point,
}

impl Canvas {
    fn add(&mut self, element: impl AsRef<str>) {
        self.body.push_str(element.as_ref());
        self.body.push('\n');
    }

    fn cover(&mut self, (x, y): Point, reach: f64) {
        self.least = (self.least.0.min(x - reach), self.least.1.min(y - reach));
        self.most = (self.most.0.max(x + reach), self.most.1.max(y + reach));
    }

    /// Places the shape defined as `#cell`.
    fn cell(&mut self, (x, y): Point, attributes: &str) {
        self.cover((x, y), RADIUS);
        self.add(format!("<use href=\"#cell\" x=\"{x:.1}\" y=\"{y:.1}\" {attributes}/>"));
    }

    fn circle(&mut self, (x, y): Point, radius: f64, attributes: &str) {
        self.add(format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {attributes}/>"));
    }

    fn label(&mut self, (x, y): Point, text: &str) {
        self.cover((x, y), 9.0);
        self.add(format!(
            "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"middle\" fill=\"{INK}\">{text}</text>",
            y + 4.5
        ));
    }

    /// Under the board, a line for each seat: the colours it plays, its player, and how it stands.
    fn legend(&mut self, state: &State, colours: &[Vec<&str>]) {
        let summary = &state.summary;
        let left = self.least.0 + 8.0;
        let indent = left + 16.0 * colours.iter().map(Vec::len).max().unwrap_or(0) as f64;
        self.most.1 += 4.0;
        for ((seat, player), colours) in (0..).map(Seat).zip(&summary.seats).zip(colours) {
            let y = self.most.1 + 11.0;
            for (colour, step) in colours.iter().zip(0..) {
                let attributes = format!("fill=\"{colour}\" stroke=\"{INK}\"");
                self.circle((left + 16.0 * f64::from(step), y), 6.0, &attributes);
            }
            let name = player.as_ref().map_or_else(|| format!("Seat {seat}"), |player| player.name.clone());
            let standing = match &summary.result {
                Some(result) if result.winner == Some(seat) => " (winner)",
                _ if summary.turn == Some(seat) => " (to move)",
                _ if colours.is_empty() => " (out)",
                _ => "",
            };
            let line = format!("{name}{standing}");
            self.add(format!(
                "<text x=\"{indent:.1}\" y=\"{:.1}\" fill=\"{INK}\">{}</text>",
                y + 4.5,
                escape(&line)
            ));
            // Text cannot be measured here, so allow for wide letters.
            let width: f64 = line.chars().map(|c| if c.is_ascii() { 9.0 } else { 14.0 }).sum();
            self.most = (self.most.0.max(indent + width), y + 9.0);
        }
    }
}

/// The corner of the cell at `centre` that lies `degrees` clockwise from the right.
fn corner(centre: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (centre.0 + RADIUS * cos, centre.1 + RADIUS * sin)
}

/// Defines `#cell`, a hexagon with a corner at `degrees`.
fn cell_shape(degrees: f64) -> String {
    let corners = (0..6).map(|step| corner((0.0, 0.0), degrees + 60.0 * f64::from(step)));
    format!("<polygon id=\"cell\" points=\"{}\"/>", points(corners))
}

fn points(points: impl Iterator<Item = Point>) -> String {
    points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// `text` as XML character data, which has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
