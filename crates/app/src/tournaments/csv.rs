//! The standings for a spreadsheet. `GET /export` has the games.

use hexhall_protocol::tournament::Tournament;
use hexhall_records::{csv_line, csv_text};

pub(super) fn standings(tournament: &Tournament) -> String {
    let number = |value: &f64| ((value * 1000.0).round() / 1000.0).to_string();
    let tie_breaks = tournament.tie_breaks.iter().map(<&str>::from);
    let header = ["rank", "name", "points"].into_iter().chain(tie_breaks).chain(["games", "status", "id"]);
    // The mark tells a spreadsheet that this is UTF-8.
    let mut text = format!("\u{feff}{}", csv_line(header.map(String::from)));
    for standing in &tournament.standings {
        let first =
            [standing.rank.to_string(), csv_text(Some(&standing.player.name)), number(&standing.points)];
        let last = [
            standing.games.to_string(),
            <&str>::from(standing.status).into(),
            standing.player.id.unwrap_or_default().to_string(),
        ];
        text += &csv_line(first.into_iter().chain(standing.tie_breaks.iter().map(number)).chain(last));
    }
    text
}
