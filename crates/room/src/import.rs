//! A finished game from a record.

use hexhall_protocol::{Refusal, Uuid, Visibility};
use hexhall_records::Record;

use crate::command::Change;
use crate::context::Context;
use crate::room::Room;
use crate::stored::{Creation, HasForm, ImportedRecord, Occupant, People, StoredNotes};

impl Room {
    /// The game of a record, which belongs to `importer`.
    pub fn import(
        record: &Record,
        importer: Option<Uuid>,
        cx: &Context<'_>,
    ) -> Result<(Self, Change), Refusal> {
        let mut times: Vec<_> = record.moves.iter().map(|entry| (entry.at, entry.clock_ms)).collect();
        if times.iter().all(|time| *time == (None, None)) {
            times.clear();
        }
        let seats = record.names.iter().map(|name| name.clone().map(Occupant::Named)).collect();
        let creation = Creation {
            clock: record.clock,
            visibility: if record.notes.unlisted { Visibility::Unlisted } else { Visibility::Public },
            imported: Some(ImportedRecord {
                date: record.date,
                moves: moves(record),
                times,
                result: record.result.clone(),
                notes: Some(StoredNotes::of(&record.notes).into()).filter(|notes| *notes != Box::default()),
            }),
            ..Creation::plain((cx.random.game_name)(cx.now), record.rules.clone(), importer, seats)
        };
        Self::begin(creation, &People::default(), cx.now)
    }
}

/// What two records share if they are the same game. Times are left out, so a record is the same with or
/// without them. Its hash is stored, so these bytes never change.
pub fn import_identity(record: &Record) -> Vec<u8> {
    let (mut identity, notes) = (import_identity_without_notes(record), StoredNotes::of(&record.notes).text);
    identity.extend(serde_json::to_vec(&notes).unwrap_or_default());
    identity
}

/// The identity that version 0.1 stored.
pub fn import_identity_without_notes(record: &Record) -> Vec<u8> {
    let identity =
        (record.rules.to_form(), &record.names, record.date, moves(record), record.result.to_form());
    serde_json::to_vec(&identity).unwrap_or_default()
}

fn moves(record: &Record) -> Vec<String> {
    record.moves.iter().map(|entry| entry.mv.to_string()).collect()
}
