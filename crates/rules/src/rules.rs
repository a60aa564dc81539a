//! The choices that start a game.

use std::fmt;

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{ChexsPosition, Game, Position, SetupError};

/// Which game is played, and how.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// Hex, for two.
    Hex(HexRules),
    /// Chexs, for two to six.
    Chexs(ChexsRules),
    /// A game or an option from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

impl Rules {
    /// Hex on a board of this size, with the usual swap.
    pub fn hex(size: u8) -> Rules {
        Rules::Hex(HexRules { size, ..HexRules::default() })
    }

    /// Chexs for this many players, from the starting array.
    pub fn chexs(players: u8) -> Rules {
        Rules::Chexs(ChexsRules { players: Some(players), setup: None })
    }

    /// Which game this is.
    pub fn kind(&self) -> Kind {
        match self {
            Rules::Hex(_) => Kind::Hex,
            Rules::Chexs(_) => Kind::Chexs,
            Rules::Unknown => Kind::Unknown,
        }
    }

    /// The size of the Hex board; none for Chexs.
    pub fn size(&self) -> Option<u8> {
        match self {
            Rules::Hex(hex) => Some(hex.size),
            _ => None,
        }
    }

    /// Whether these rules have neither passing nor a `setup`, not even one from [`Rules::pinned`].
    pub fn is_standard(&self) -> bool {
        match self {
            Rules::Hex(hex) => !hex.pass,
            Rules::Chexs(chexs) => chexs.setup.is_none(),
            Rules::Unknown => false,
        }
    }

    /// The same rules with the starting position spelled out, so that a stored game outlives a
    /// correction to the Chexs starting array.
    pub fn pinned(&self) -> Result<Rules, SetupError> {
        let game = Game::new(self)?;
        let mut rules = game.rules();
        if let Rules::Chexs(ChexsRules { setup: setup @ None, .. }) = &mut rules
            && let Position::Chexs(start) = game.position()
        {
            *setup = Some(start);
        }
        Ok(rules)
    }
}

/// The options of a Hex game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HexRules {
    /// Cells a side, from 1 to 53.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 53))]
    pub size: u8,
    /// What `swap` does as the second move.
    pub swap: Swap,
    /// Whether a player may pass, though never straight after a pass.
    pub pass: bool,
}

impl Default for HexRules {
    fn default() -> Self {
        Self { size: 11, swap: Swap::Pieces, pass: false }
    }
}

/// The form of Hex's swap rule.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Swap {
    /// The red stone becomes a blue one, mirrored in the long diagonal.
    #[default]
    Pieces,
    /// The board stays, and the seats exchange colours.
    Sides,
    /// There is no swap.
    None,
}

/// The options of a Chexs game. With neither given, two play.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChexsRules {
    /// The number of seats, from 2 to 6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(minimum = 2, maximum = 6))]
    pub players: Option<u8>,
    /// A position to start from, in place of the starting array.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<ChexsPosition>,
}

/// The name of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Hex.
    Hex,
    /// Chexs.
    Chexs,
    /// A game from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

impl Kind {
    /// `hex` or `chexs`, as in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Kind::Hex => "hex",
            Kind::Chexs => "chexs",
            Kind::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
