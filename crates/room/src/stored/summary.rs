//! What lists read of a game. It leaves out what changes with every move, and people's names.

use hexhall_protocol::{
    Abort, Clock, Outcome, Player, Rules, Source, Status, Summary, Timestamp, Uuid, Visibility,
};
use serde::{Deserialize, Serialize};

use super::damage::Damage;
use super::form;
use super::people::{Occupant, People};

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    id: Uuid,
    code: String,
    #[serde(with = "form")]
    status: Status,
    #[serde(with = "form")]
    rules: Rules,
    #[serde(with = "form")]
    clock: Option<Clock>,
    #[serde(with = "form")]
    visibility: Visibility,
    rated: bool,
    #[serde(with = "form")]
    source: Source,
    creator: Option<Uuid>,
    seats: Vec<Option<StoredSeat>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reserved: Vec<Option<Uuid>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tournament: Option<Uuid>,
    #[serde(with = "form")]
    result: Option<Outcome>,
    #[serde(default, with = "form", skip_serializing_if = "Option::is_none")]
    aborted: Option<Abort>,
    created_at: Timestamp,
    started_at: Option<Timestamp>,
    ended_at: Option<Timestamp>,
}

/// The first of these that is set says who it is.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredSeat {
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Uuid>,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
}

/// A summary as it is stored.
pub fn write_summary(summary: &Summary) -> String {
    let seat = |player: Player| match Occupant::of(&player) {
        Occupant::Bot(level) => StoredSeat { bot: Some(level), ..StoredSeat::default() },
        Occupant::Person(id) => StoredSeat { id: Some(id), ..StoredSeat::default() },
        Occupant::Named(name) => StoredSeat { name, ..StoredSeat::default() },
    };
    let Summary {
        id,
        code,
        status,
        rules,
        clock,
        visibility,
        rated,
        source,
        creator,
        seats,
        result,
        aborted,
        created_at,
        started_at,
        ended_at,
        ..
    } = summary.clone();
    let seats = seats.into_iter().map(|player| player.map(seat)).collect();
    let mut reserved: Vec<_> = summary.reserved.iter().map(|player| player.as_ref()?.id).collect();
    if reserved.iter().all(Option::is_none) {
        reserved.clear();
    }
    let stored = StoredSummary {
        reserved,
        tournament: summary.tournament,
        id,
        code,
        status,
        rules,
        clock,
        visibility,
        rated,
        source,
        creator,
        seats,
        result,
        aborted,
        created_at,
        started_at,
        ended_at,
    };
    serde_json::to_string(&stored).unwrap_or_default()
}

/// A stored summary, still without its `plies`, its `turn` and the names of its people.
pub fn read_summary(text: &str) -> Result<Summary, Damage> {
    let stored: StoredSummary = serde_json::from_str(text)
        .map_err(|error| Damage::new(format!("its summary cannot be read: {error}")))?;
    let player = |StoredSeat { bot, id, name }| {
        bot.map(Occupant::Bot)
            .or(id.map(Occupant::Person))
            .unwrap_or(Occupant::Named(name))
            .player(&People::default())
    };
    let seats = stored.seats.into_iter().map(|seat| seat.map(player)).collect();
    let mut summary = Summary::new(
        stored.id,
        stored.code,
        stored.status,
        stored.rules,
        stored.visibility,
        stored.source,
        seats,
        stored.created_at,
    );
    (summary.clock, summary.rated, summary.creator) = (stored.clock, stored.rated, stored.creator);
    (summary.result, summary.started_at, summary.ended_at) =
        (stored.result, stored.started_at, stored.ended_at);
    (summary.aborted, summary.tournament) = (stored.aborted, stored.tournament);
    summary.reserved = stored.reserved.into_iter().map(|id| Some(People::default().get(id?))).collect();
    summary.reserved.resize(summary.seats.len(), None);
    Ok(summary)
}
