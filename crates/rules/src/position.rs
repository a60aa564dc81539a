//! Positions as they are written down. Nothing here is checked until [`crate::Game::new`] loads it.

use std::collections::{BTreeMap, BTreeSet};

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::Seat;

/// What stands on the board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Position {
    /// A Hex position.
    Hex(HexPosition),
    /// A Chexs position.
    Chexs(ChexsPosition),
    /// A board from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}

/// The stones of a Hex game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct HexPosition {
    /// The cells of Red, who joins the top row to the bottom.
    pub red: Vec<String>,
    /// The cells of Blue, who joins the left column to the right.
    pub blue: Vec<String>,
    /// The seat that plays Red: 0, unless the seats swapped sides.
    pub red_seat: Seat,
    /// Whether `swap` is legal now.
    pub can_swap: bool,
}

/// A Chexs position, which also serves as the setup of a new game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChexsPosition {
    /// The seat to move; none once the game is over. A setup without it starts with seat 0.
    #[serde(default)]
    pub turn: Option<Seat>,
    /// Moves since the last capture, pawn move, handover or departure.
    #[serde(default)]
    pub quiet: u16,
    /// Two to six armies. Their number sets the seats, the board and the corners.
    pub armies: Vec<ArmyPosition>,
}

impl ChexsPosition {
    /// The same position, with each cell and seat only once in its lists.
    #[must_use]
    pub fn without_repeats(mut self) -> Self {
        for army in &mut self.armies {
            let (mut cells, mut seats) = (BTreeSet::new(), BTreeSet::new());
            army.unmoved.retain(|cell| cells.insert(cell.to_ascii_lowercase()));
            army.checked_by.retain(|seat| seats.insert(*seat));
        }
        self
    }
}

/// One army of a Chexs position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ArmyPosition {
    /// The seat that moves it; null for an abandoned army, the only kind without a king.
    // Naming a deserializer makes the field required, so that forgetting it abandons no army.
    #[serde(deserialize_with = "Option::deserialize")]
    #[cfg_attr(feature = "schema", schema(required = true))]
    pub owner: Option<Seat>,
    /// Its pieces, by cell.
    pub pieces: BTreeMap<String, Piece>,
    /// The pawns that may still step two cells.
    #[serde(default)]
    pub unmoved: Vec<String>,
    /// The cell of a pawn that can be taken en passant.
    #[serde(default)]
    pub double_stepped: Option<String>,
    /// The seats that check its king, the longest-standing check first.
    #[serde(default)]
    pub checked_by: Vec<Seat>,
    /// Whether it was handed over in check, and its owner and a rival both still attack its king.
    #[serde(default)]
    pub contested: bool,
}

/// A kind of Chexs piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Piece {
    /// Takes one edge step.
    #[serde(rename = "K")]
    King,
    /// Slides as a rook or a bishop.
    #[serde(rename = "Q")]
    Queen,
    /// Slides through edges.
    #[serde(rename = "R")]
    Rook,
    /// Slides through corners.
    #[serde(rename = "B")]
    Bishop,
    /// Jumps two edge steps in a line and one turned.
    #[serde(rename = "N")]
    Knight,
    /// Steps away from its army's corner.
    #[serde(rename = "P")]
    Pawn,
}

impl Piece {
    pub(crate) const ALL: [Piece; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];

    /// The capital letter that stands for the piece in a position.
    pub fn letter(self) -> char {
        ['K', 'Q', 'R', 'B', 'N', 'P'][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["king", "queen", "rook", "bishop", "knight", "pawn"][self as usize]
    }
}
