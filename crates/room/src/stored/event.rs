//! What a journal holds.

use hexhall_protocol::{Abort, Channel, Clock, Offer, Outcome, Rules, Seat, Timestamp, Uuid, Visibility};
use serde::{Deserialize, Serialize};

use super::damage::Damage;
use super::form;
use super::notes::StoredNotes;
use super::people::Occupant;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Created(Box<Creation>),
    Joined {
        seat: Seat,
        who: Occupant,
    },
    Left {
        seat: Seat,
        who: Occupant,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        kicked: bool,
    },
    Started {
        seats: Vec<Option<Occupant>>,
        /// The seats whose live clocks wait for their players.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        awaited: Vec<Seat>,
    },
    Arrived {
        seat: Seat,
    },
    /// It is a secret of that seat's.
    Planned {
        seat: Seat,
        lines: Vec<Vec<String>>,
    },
    Paused {
        clocks: Vec<u64>,
    },
    Resumed,
    Proposed {
        seat: Seat,
        who: Occupant,
    },
    Replaced {
        seat: Seat,
        who: Occupant,
        clocks: Vec<u64>,
    },
    Moved {
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        clocks: Vec<u64>,
        /// The room, not the rules, ends the game after this move.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        last: bool,
    },
    TookBack {
        plies: u32,
        clocks: Vec<u64>,
    },
    /// Without a result, the game is aborted.
    Ended {
        #[serde(with = "form")]
        result: Option<Outcome>,
        #[serde(default, with = "form", skip_serializing_if = "Option::is_none")]
        aborted: Option<Abort>,
        clocks: Vec<u64>,
    },
    Offered {
        seat: Seat,
        #[serde(with = "form")]
        what: Offer,
    },
    Declined {
        seat: Seat,
        #[serde(with = "form")]
        what: Offer,
    },
    Claimed {
        seat: Seat,
    },
    Rematch {
        next: Uuid,
    },
    /// By the entry's author.
    Said {
        #[serde(with = "form")]
        channel: Channel,
        text: String,
    },
    ChatDeleted {
        line: u32,
    },
    /// What the store leaves of a deleted chat line, or an erased player's.
    Erased,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Creation {
    pub id: Uuid,
    pub code: String,
    #[serde(with = "form")]
    pub rules: Rules,
    /// The rules with the starting position spelled out, where `rules` leave it to the program.
    #[serde(default, with = "form", skip_serializing_if = "Option::is_none")]
    pub start: Option<Rules>,
    #[serde(with = "form")]
    pub clock: Option<Clock>,
    #[serde(with = "form")]
    pub visibility: Visibility,
    pub rated: bool,
    pub shuffle: bool,
    pub creator: Option<Uuid>,
    pub seats: Vec<Option<Occupant>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserved: Vec<Option<Uuid>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub creator_starts: bool,
    /// With the round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<(Uuid, u32)>,
    /// An imported game is whole from its first event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<ImportedRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImportedRecord {
    pub date: Option<Timestamp>,
    pub moves: Vec<String>,
    /// For each move, when it was played and the mover's time left; empty if the record has neither.
    pub times: Vec<(Option<Timestamp>, Option<u64>)>,
    #[serde(with = "form")]
    pub result: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<Box<StoredNotes>>,
}

/// An event with its place and time.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Its place in the journal, from 1.
    pub n: u32,
    /// When it happened.
    pub at: Timestamp,
    /// Whose words it holds, if anyone's.
    pub author: Option<Uuid>,
    pub(crate) event: Event,
}

impl Entry {
    /// Reads an entry whose event was stored as `body`.
    pub fn read(n: u32, at: Timestamp, author: Option<Uuid>, body: &str) -> Result<Self, Damage> {
        let event = serde_json::from_str(body)
            .map_err(|error| Damage::new(format!("entry {n} cannot be read: {error}")))?;
        Ok(Self { n, at, author, event })
    }

    /// The event, as it is stored.
    pub fn body(&self) -> String {
        serde_json::to_string(&self.event).unwrap_or_default()
    }

    /// The ids of the people whom it mentions.
    pub fn people(&self) -> impl Iterator<Item = Uuid> {
        let (one, many) = match &self.event {
            Event::Joined { who, .. }
            | Event::Left { who, .. }
            | Event::Proposed { who, .. }
            | Event::Replaced { who, .. } => (Some(who), &[][..]),
            Event::Created(creation) => (None, &creation.seats[..]),
            Event::Started { seats, .. } => (None, &seats[..]),
            _ => (None, &[][..]),
        };
        let reserved = if let Event::Created(creation) = &self.event { &creation.reserved[..] } else { &[] };
        many.iter()
            .flatten()
            .chain(one)
            .filter_map(Occupant::person)
            .chain(self.author)
            .chain(reserved.iter().flatten().copied())
    }
}
