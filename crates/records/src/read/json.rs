//! Hexhall's own JSON: a line of an export, or a game's state.

use hexhall_protocol::{Clock, Comment, Info, Timestamp, Variation, Visibility};
use hexhall_rules::{Outcome, Rules};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::annotations::{Annotations, MAIN, too_many_variations};
use super::error::shorten;
use super::replay::{Replay, too_long};
use super::setup::Armies;
use super::{Fault, MAX_MOVES, MAX_VARIATIONS, Reading, text};
use crate::{Notes, Record};

/// The fields that make a record. The position is worked out again, never trusted.
#[derive(Deserialize)]
struct Stored {
    rules: Rules,
    moves: Vec<String>,
    #[serde(default)]
    seats: Vec<Option<Named>>,
    clock: Option<Clock>,
    visibility: Option<Visibility>,
    result: Option<Outcome>,
    started_at: Option<Timestamp>,
    #[serde(default)]
    move_times: Vec<Option<Timestamp>>,
    #[serde(default)]
    move_clocks_ms: Vec<Option<u64>>,
    clocks_ms: Option<Vec<u64>>,
    info: Option<Info>,
    ratings: Option<Vec<Option<i32>>>,
    #[serde(default)]
    comments: Vec<Comment>,
    #[serde(default)]
    variations: Vec<Variation>,
}

/// The lengths of a game's lists. A list of `IgnoredAny` takes no memory.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Counts {
    rules: RulesCounts,
    moves: Vec<IgnoredAny>,
    variations: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct RulesCounts {
    setup: Option<Armies>,
}

impl Counts {
    fn check(self) -> Result<(), Fault> {
        // One more than the limit, as a last resignation is only a result.
        if self.moves.len() > MAX_MOVES + 1 {
            return Err(too_long());
        }
        if self.variations.len() > MAX_VARIATIONS {
            return Err(too_many_variations());
        }
        self.rules.setup.map_or(Ok(()), |armies| armies.check())
    }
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
    // What cannot be counted is malformed, and the full reading says where.
    if let Ok(Err(fault)) = serde_json::from_str(&text[..length]).map(Counts::check) {
        return (length, Err(fault));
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
    let (clocks_ms, ratings) = (game.clocks_ms.unwrap_or_default(), game.ratings.unwrap_or_default());
    for (field, has, needs) in [
        ("clocks_ms", clocks_ms.len(), seats),
        ("ratings", ratings.len(), seats),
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
    if clocks_ms.iter().any(|left| left / 1000 > u32::MAX.into()) {
        return Err(Fault::new("`clocks_ms` shows over a century"));
    }
    let mut info = game.info.unwrap_or_default();
    for label in [&mut info.event, &mut info.round, &mut info.place, &mut info.number] {
        *label = label.as_deref().and_then(text::label);
    }
    let mut annotations = annotations(&game.comments, &game.variations)?;
    annotations.comment_on_game(&info.comment.take().unwrap_or_default());
    let ratings = if ratings.iter().any(Option::is_some) { ratings } else { Vec::new() };
    let unlisted = game.visibility == Some(Visibility::Unlisted);
    let notes = Notes { info, ratings, clocks_ms, unlisted, ..Notes::default() };
    annotations.add_to(Record { date: game.started_at, clock: game.clock, notes, ..record })
}

fn annotations(comments: &[Comment], variations: &[Variation]) -> Result<Annotations, Fault> {
    let mut annotations = Annotations::default();
    comments.iter().for_each(|comment| annotations.comment_at(MAIN, comment.ply as usize, &comment.text));
    for (index, variation) in variations.iter().enumerate() {
        let parent = match variation.parent.map(|parent| parent as usize) {
            None => MAIN,
            Some(parent) if parent < index => parent + 1,
            Some(_) => return Err(Fault::new(format!("variations[{index}].parent is no earlier variation"))),
        };
        let line = annotations.branch(parent, variation.ply as usize);
        variation.moves.iter().for_each(|mv| annotations.add_move(line, mv));
        for comment in &variation.comments {
            annotations.comment_at(line, comment.ply as usize, &comment.text);
        }
    }
    Ok(annotations)
}
