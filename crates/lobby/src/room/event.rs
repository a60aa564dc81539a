//! What a journal holds. This is a stored format: every event that a release wrote must stay readable.
//!
//! People appear only by id, so that a change of name, or its erasure, rewrites no journal.

use std::collections::HashMap;

use hexhall_protocol::{Channel, Clock, Offer, Outcome, Player, Rules, Seat, Timestamp, Uuid, Visibility};
use hexhall_store::Entry;
use serde::{Deserialize, Serialize};

/// The people whom some events mention, under their names of today.
pub type People = HashMap<Uuid, Player>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    Created(Box<Creation>),
    Joined {
        seat: Seat,
        who: Occupant,
    },
    Left {
        seat: Seat,
        who: Occupant,
    },
    Started {
        seats: Vec<Option<Occupant>>,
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
        result: Option<Outcome>,
        clocks: Vec<u64>,
    },
    Offered {
        seat: Seat,
        what: Offer,
    },
    Declined {
        seat: Seat,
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
        channel: Channel,
        text: String,
    },
    /// What the store leaves of an erased player's chat line.
    Erased,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Creation {
    pub id: Uuid,
    pub code: String,
    pub rules: Rules,
    /// The rules with the starting position spelled out, where `rules` leave it to the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Rules>,
    pub clock: Option<Clock>,
    pub visibility: Visibility,
    pub rated: bool,
    pub shuffle: bool,
    pub creator: Option<Uuid>,
    pub seats: Vec<Option<Occupant>>,
    /// An imported game is whole from its first event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<ImportedRecord>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ImportedRecord {
    pub date: Option<Timestamp>,
    pub moves: Vec<String>,
    /// For each move, when it was played and the mover's time left; empty if the record has neither.
    pub times: Vec<(Option<Timestamp>, Option<u64>)>,
    pub result: Option<Outcome>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occupant {
    Person(Uuid),
    Bot(u8),
    Named(String),
}

impl Occupant {
    pub fn of(player: &Player) -> Self {
        match (player.bot, player.id) {
            (Some(level), _) => Self::Bot(level),
            (None, Some(id)) => Self::Person(id),
            (None, None) => Self::Named(player.name.clone()),
        }
    }

    pub fn player(&self, people: &People) -> Player {
        let guest = |id, name: &str| Player { id, name: name.to_owned(), guest: true, bot: None };
        match self {
            Self::Person(id) => people.get(id).cloned().unwrap_or_else(|| guest(Some(*id), "?")),
            Self::Named(name) => guest(None, name),
            Self::Bot(level) => Player {
                id: Some(Uuid::from_u128((*level).into())),
                name: format!("Bot {level}"),
                guest: false,
                bot: Some(*level),
            },
        }
    }
}

/// An event with its place and time.
#[derive(Debug, Clone)]
pub struct Stored {
    pub(super) n: u32,
    pub(super) at: Timestamp,
    pub(super) author: Option<Uuid>,
    pub(super) event: Event,
}

impl Stored {
    /// Reads entries of a journal.
    pub fn parse(entries: &[Entry]) -> Result<Vec<Self>, hexhall_store::Error> {
        let parse = |entry: &Entry| {
            Ok(Self {
                n: entry.n,
                at: entry.at,
                author: entry.author,
                event: serde_json::from_str(&entry.body)?,
            })
        };
        entries.iter().map(parse).collect()
    }

    pub(super) fn entry(&self) -> Entry {
        let body = serde_json::to_string(&self.event).unwrap_or_default();
        Entry { n: self.n, at: self.at, author: self.author, body }
    }

    /// The ids of the people whom it mentions.
    pub fn people(&self) -> impl Iterator<Item = Uuid> {
        let (one, many) = match &self.event {
            Event::Joined { who, .. } | Event::Left { who, .. } => (Some(who), &[][..]),
            Event::Created(creation) => (None, &creation.seats[..]),
            Event::Started { seats } => (None, &seats[..]),
            _ => (None, &[][..]),
        };
        let person = |who: &Occupant| if let Occupant::Person(id) = who { Some(*id) } else { None };
        many.iter().flatten().chain(one).filter_map(person).chain(self.author)
    }
}
