use serde_json::json;

use crate::Record;

/// A record as a line of JSON, which reads back as the same record.
pub fn json(record: &Record) -> String {
    let Record { rules, names, date, clock, moves, result, notes } = record;
    let seats: Vec<_> = names.iter().map(|name| name.as_ref().map(|name| json!({"name": name}))).collect();
    let is_timed = moves.iter().any(|entry| entry.at.is_some() || entry.clock_ms.is_some());
    let timed = moves.iter().filter(|_| is_timed);
    let (times, clocks): (Vec<_>, Vec<_>) = timed.map(|entry| (entry.at, entry.clock_ms)).unzip();
    let game = json!({
        "rules": rules, "seats": seats, "started_at": date, "clock": clock, "result": result,
        "moves": moves.iter().map(|entry| entry.mv.to_string()).collect::<Vec<_>>(),
        "move_times": times, "move_clocks_ms": clocks, "clocks_ms": notes.clocks_ms, "ratings": notes.ratings,
        "info": notes.info, "comments": notes.comments, "variations": notes.variations,
        "visibility": notes.unlisted.then_some("unlisted"),
    });
    format!("{game}\n")
}
