//! Hexhall's own JSON: a line of an export, or a game's state.

use hexhall_protocol::{Clock, Timestamp};
use hexhall_rules::{Outcome, Rules};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::shorten;
use super::replay::Replay;
use super::{Fault, Reading, text};
use crate::Record;

/// The fields that make a record. The position is worked out again, never trusted.
#[derive(Deserialize)]
struct Stored {
    rules: Rules,
    moves: Vec<String>,
    #[serde(default)]
    seats: Vec<Option<Named>>,
    clock: Option<Clock>,
    result: Option<Outcome>,
    started_at: Option<Timestamp>,
    #[serde(default)]
    move_times: Vec<Option<Timestamp>>,
    #[serde(default)]
    move_clocks_ms: Vec<Option<u64>>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

/// Far above any real game, and it bounds what parsing one can allocate.
const MAX_LENGTH: usize = 4 << 20;

/// Whether `text`, which begins with a brace, begins an object.
pub(super) fn starts(text: &str) -> bool {
    text[1..].trim_start().starts_with('"')
}

/// Where the next object certainly begins: a brace at the start of a line.
pub(super) fn fence(text: &str) -> usize {
    text.find("\n{").map_or(text.len(), |at| at + 1)
}

pub(super) fn read(text: &str) -> Reading {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if let Some(Err(error)) = values.next() {
        return (text.len(), Err(unreadable(&error)));
    }
    let length = values.byte_offset();
    if length > MAX_LENGTH {
        return (length, Err(Fault::new(format!("the game's JSON is over {} MiB", MAX_LENGTH >> 20))));
    }
    let stored = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text[..length]));
    let stored = stored.map_err(|error| {
        unreadable(
            &format!("{}: {}", shorten(&error.path().to_string(), 40), error.inner())
                .trim_start_matches(".: "),
        )
    });
    (length, stored.and_then(record))
}

fn unreadable(error: &impl ToString) -> Fault {
    // serde counts lines from the game's start, not the file's.
    let cause = shorten(&error.to_string(), 200).replace(" at line ", " at its line ");
    Fault::new(format!("this is not a game in Hexhall's JSON: {cause}"))
}

fn record(game: Stored) -> Result<Record, Fault> {
    let mut replay = Replay::new(&game.rules)?;
    let (moves, seats) = (game.moves.len(), replay.game().seats().into());
    for (field, has, needs) in [
        ("move_times", game.move_times.len(), moves),
        ("move_clocks_ms", game.move_clocks_ms.len(), moves),
        ("seats", game.seats.len(), seats),
    ] {
        if has != 0 && has != needs {
            return Err(Fault::new(format!("`{field}` has {has} entries where the game needs {needs}")));
        }
    }
    for (ply, text) in game.moves.iter().enumerate() {
        let at = game.move_times.get(ply).copied().flatten();
        replay.play(text, at, game.move_clocks_ms.get(ply).copied().flatten())?;
    }
    let winner = game.result.as_ref().map(|result| result.winner);
    let mut record = replay.finish(game.result.map(|result| (result.reason, result.ranks)))?;
    if winner.is_some() && winner != record.result.as_ref().map(|result| result.winner) {
        return Err(Fault::new("the result's `winner` does not fit its `ranks`"));
    }
    for (name, seat) in record.names.iter_mut().zip(game.seats) {
        *name = seat.and_then(|player| text::name(&player.name));
    }
    Ok(Record { date: game.started_at, clock: game.clock, ..record })
}
