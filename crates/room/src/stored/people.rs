//! People are stored only by id, so that a change of name, or its erasure, rewrites no journal.

use std::collections::BTreeMap;

use hexhall_protocol::{Player, Uuid};
use serde::{Deserialize, Serialize};

/// Some people, under their names of today.
#[derive(Debug, Clone, Default)]
pub struct People(BTreeMap<Uuid, Player>);

impl People {
    /// The person with this id.
    pub fn get(&self, id: Uuid) -> Player {
        self.0.get(&id).cloned().unwrap_or_else(|| Player::new(Some(id), "?".into(), true, None))
    }

    /// The built-in bot of this level.
    pub fn bot(level: u8) -> Player {
        Occupant::Bot(level).player(&Self::default())
    }

    pub(crate) fn of<'a>(players: impl IntoIterator<Item = &'a Player>) -> Self {
        players.into_iter().cloned().collect()
    }
}

impl FromIterator<Player> for People {
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        Self(players.into_iter().filter_map(|player| Some((player.id?, player))).collect())
    }
}

/// Who is on a seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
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

    pub fn of_seats(players: &[Option<Player>]) -> Vec<Option<Self>> {
        players.iter().map(|player| player.as_ref().map(Self::of)).collect()
    }

    pub fn person(&self) -> Option<Uuid> {
        if let Self::Person(id) = self { Some(*id) } else { None }
    }

    pub fn player(&self, people: &People) -> Player {
        match self {
            Self::Person(id) => people.get(*id),
            Self::Named(name) => Player::new(None, name.clone(), true, None),
            Self::Bot(level) => Player::new(
                Some(Uuid::from_u128((*level).into())),
                format!("Bot {level}"),
                false,
                Some(*level),
            ),
        }
    }
}
