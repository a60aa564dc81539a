//! The three ways in which a game comes to be: created, rematched, or imported.

use hexhall_protocol::{Clock, ErrorCode, Player, Refusal, Rules, Seat, Timestamp, Uuid, Visibility};
use hexhall_records::Record;
use hexhall_rules::Game;
use hexhall_store::{Append, new_game_id};

use super::event::{Creation, Event, ImportedRecord, Occupant};
use super::{Change, Context, People, Room, Stored, people_of};
use crate::{naming, refuse, unavailable};

const LONGEST_CLOCK_S: u32 = 30 * 86_400;

/// What the creator of a game chooses.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the fields of `create`")]
pub struct Terms {
    pub rules: Rules,
    pub clock: Option<Clock>,
    pub visibility: Visibility,
    pub rated: bool,
    pub seat: Seat,
    pub shuffle: bool,
}

impl Room {
    /// Opens a game with its creator seated.
    pub fn create(creator: &Player, terms: &Terms, cx: &Context<'_>) -> Result<(Self, Change), Refusal> {
        let bad = |why: String| Refusal::new(ErrorCode::BadRequest, why);
        let game = Game::new(&terms.rules).map_err(|error| bad(format!("`rules`: {error}")))?;
        if game.turn().is_none() {
            return Err(bad("`rules`: that setup is a game that is already over".into()));
        }
        if terms.seat.0 >= game.seats() {
            return Err(super::seating::no_such_seat(game.seats()));
        }
        terms.clock.map_or(Ok(()), check_clock)?;
        if terms.rated && !terms.rules.is_standard() {
            return Err(bad("a rated game begins from the standard start, and has no passing".into()));
        }
        if terms.rated && creator.guest {
            return Err(super::seating::rated_needs_account());
        }
        let seats = (0..game.seats()).map(|seat| (seat == terms.seat.0).then(|| Occupant::of(creator)));
        let creation = Creation {
            clock: terms.clock,
            visibility: terms.visibility,
            rated: terms.rated,
            shuffle: terms.shuffle,
            ..Creation::plain(game.rules(), creator.id, seats.collect(), cx.now)
        };
        Self::begin(creation, &people_of([creator]), cx.now)
    }

    /// A finished game from a record, which belongs to `importer`.
    pub fn import(
        record: &Record,
        importer: Option<Uuid>,
        cx: &Context<'_>,
    ) -> Result<(Self, Append), Refusal> {
        let mut times: Vec<_> = record.moves.iter().map(|entry| (entry.at, entry.clock_ms)).collect();
        if times.iter().all(|time| *time == (None, None)) {
            times.clear();
        }
        let moves = record.moves.iter().map(|entry| entry.mv.to_string()).collect();
        let imported = ImportedRecord { date: record.date, moves, times, result: record.result.clone() };
        // Times are left out, so a record is the same game with or without them.
        let identity = (&record.rules, &record.names, imported.date, &imported.moves, &imported.result);
        let nonce = naming::nonce("import", &serde_json::to_vec(&identity).unwrap_or_default());
        let seats = record.names.iter().map(|name| name.clone().map(Occupant::Named)).collect();
        let creation = Creation {
            clock: record.clock,
            imported: Some(imported),
            ..Creation::plain(record.rules.clone(), importer, seats, cx.now)
        };
        let (room, mut change) = Self::begin(creation, &People::new(), cx.now)?;
        let append = Append { nonce: Some(nonce), ..room.append(&mut change, cx) };
        Ok((room, append))
    }

    /// The next game of the same players, already started, with each one seat earlier.
    pub(super) fn rematch(&self, cx: &Context<'_>) -> Result<Append, Refusal> {
        let mut seats = self.occupants();
        seats.rotate_left(1);
        let creation = Creation {
            clock: self.summary.clock,
            visibility: self.summary.visibility,
            rated: self.summary.rated,
            ..Creation::plain(self.summary.rules.clone(), self.summary.creator, seats, cx.now)
        };
        let people = people_of(self.summary.seats.iter().flatten());
        let (mut room, mut change) = Self::begin(creation, &people, cx.now)?;
        room.start_if_full(cx, &mut change);
        Ok(room.append(&mut change, cx))
    }

    fn begin(creation: Creation, people: &People, at: Timestamp) -> Result<(Self, Change), Refusal> {
        let room = Self::created(&creation, at, people).map_err(unavailable)?;
        let stored = Stored { n: 1, at, author: None, event: Event::Created(Box::new(creation)) };
        Ok((room, Change { entries: vec![stored.entry()], relisted: true, ..Change::default() }))
    }
}

impl Creation {
    fn plain(rules: Rules, creator: Option<Uuid>, seats: Vec<Option<Occupant>>, at: Timestamp) -> Self {
        Self {
            id: new_game_id(at),
            code: naming::new_code(),
            start: rules.pinned().ok().filter(|pinned| *pinned != rules),
            rules,
            clock: None,
            visibility: Visibility::Public,
            rated: false,
            shuffle: false,
            creator,
            seats,
            imported: None,
        }
    }
}

fn check_clock(clock: Clock) -> Result<(), Refusal> {
    let fields = match clock {
        Clock::Live { initial, increment } => vec![("initial", initial, 1), ("increment", increment, 0)],
        Clock::Correspondence { per_move } => vec![("per_move", per_move, 1)],
        _ => return refuse(ErrorCode::BadRequest, "`clock`: this server has no such clock"),
    };
    match fields.into_iter().find(|(_, seconds, least)| !(*least..=LONGEST_CLOCK_S).contains(seconds)) {
        Some((name, _, least)) => refuse(
            ErrorCode::BadRequest,
            format!("`clock`: `{name}` is from {least} to {LONGEST_CLOCK_S} seconds"),
        ),
        None => Ok(()),
    }
}
