//! Games as the rows of a spreadsheet.

use hexhall_protocol::Clock;
use hexhall_protocol::rest::ExportedGame;
use hexhall_rules::Rules;
use serde::Serialize;

const COLUMNS: &str = "id code kind size swap players status source rated started_at ended_at \
    initial increment cap per_move event round place winner winner_name reason ranks plies \
    name0 rating0 name1 rating1 name2 rating2 name3 rating3 name4 rating4 name5 rating5 moves";
const MOST_SEATS: usize = 6;

pub(super) fn header() -> String {
    line(COLUMNS.split(' ').map(String::from))
}

pub(super) fn row(game: &ExportedGame) -> String {
    let (summary, info) = (&game.state.summary, &game.state.info);
    let result = summary.result.as_ref();
    let winner = result.and_then(|result| result.winner);
    let name = |seat: usize| summary.seats.get(seat)?.as_ref().map(|player| player.name.as_str());
    let swap = if let Rules::Hex(rules) = &summary.rules { Some(rules.swap) } else { None };
    let clock = match summary.clock {
        Some(Clock::Live { initial, increment, cap, .. }) => [Some(initial), Some(increment), cap, None],
        Some(Clock::Correspondence { per_move, .. }) => [None, None, None, Some(per_move)],
        _ => [None; 4],
    };
    // A spreadsheet would take `1-2` for a date.
    let ranks = result.map(|result| result.ranks.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));

    let mut fields = vec![
        value(summary.id),
        value(&summary.code),
        value(summary.rules.kind()),
        value(summary.rules.size()),
        value(swap),
        value(summary.seats.len()),
        value(summary.status),
        value(summary.source),
        value(summary.rated),
        value(summary.started_at),
        value(summary.ended_at),
    ];
    fields.extend(clock.map(value));
    fields.extend([&info.event, &info.round, &info.place].map(|label| text(label.as_deref())));
    fields.extend([
        value(winner),
        text(winner.and_then(|seat| name(seat.index()))),
        value(result.map(|result| result.reason)),
        value(ranks),
        value(summary.plies),
    ]);
    fields.extend((0..MOST_SEATS).flat_map(|seat| [text(name(seat)), value(game.ratings.get(seat))]));
    fields.push(game.state.moves.join(" "));
    line(fields)
}

/// A value as the API's JSON spells it. Null is an empty field.
fn value(value: impl Serialize) -> String {
    match serde_json::to_value(value).unwrap_or_default() {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Somebody's own text. An apostrophe goes before what a spreadsheet would run as a formula.
pub fn text(text: Option<&str>) -> String {
    let text = text.unwrap_or_default().replace(char::is_control, " ");
    let is_formula = |part: &str| part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is `;`, a spreadsheet begins a new cell there.
    let parts = text.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}

/// One row, with its line ending.
pub fn line(fields: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(fields);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
