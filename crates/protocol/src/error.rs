use hexhall_rules::Army;
use serde::{Deserialize, Serialize};

/// Why a request was refused, for programs.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request is malformed, or makes no sense for this game.
    BadRequest,
    /// The token, key or password is missing or wrong.
    Unauthorized,
    /// The caller is known, but may not do this.
    Forbidden,
    /// There is no such game, player or route.
    NotFound,
    /// The seat, or every seat, is taken.
    GameFull,
    /// The player has no seat in the game, or is out of it.
    NotSeated,
    /// The game is still waiting for players.
    NotStarted,
    /// Another seat is on turn.
    NotYourTurn,
    /// The rules do not allow the move.
    IllegalMove,
    /// The move was chosen for a position that has passed.
    Stale,
    /// The move loses armies; send it again with `confirm`.
    ConfirmRequired,
    /// The game has ended.
    GameOver,
    /// The name belongs to a registered player, or looks just like it.
    NameTaken,
    /// A size limit was passed.
    TooLarge,
    /// A rate or count limit was passed.
    RateLimited,
    /// The database did not answer. The request may still have happened.
    Unavailable,
    /// What is stored cannot be read. Trying again will not help.
    Damaged,
    /// A code from a later version.
    #[serde(other)]
    Unknown,
}

/// A refused request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The cause, for programs.
    pub code: ErrorCode,
    /// The cause, in a player's words.
    pub message: String,
    /// With `confirm_required`: the armies that the move would lose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loses: Vec<Army>,
    /// With `rate_limited`, if waiting will help: for how many seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl Refusal {
    /// A refusal that says why.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), loses: Vec::new(), retry_after: None }
    }
}
