use derive_new::new;
use hexhall_rules::Seat;
use serde::{Deserialize, Serialize};

use crate::lenient;

/// Why a game was called off, and whose doing that was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Abort {
    /// Why.
    #[serde(deserialize_with = "lenient::read")]
    pub reason: AbortReason,
    /// Whose doing it was. Null if it was nobody's.
    #[cfg_attr(feature = "schema", schema(required))]
    pub seat: Option<Seat>,
}

/// Why a game was called off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AbortReason {
    /// The players agreed to it. The seat asked first.
    Agreement,
    /// The seat called it off.
    Cancelled,
    /// The seat was timed out before its first move.
    NoMove,
    /// Its seats were not filled in time.
    Expired,
    /// The seat left an untimed game lying for too long.
    Idle,
    /// It reached the server's limit on moves.
    MoveLimit,
    /// The seat's invitation was declined.
    Declined,
    /// A moderator, or its tournament's organiser, called it off.
    Moderator,
    /// A reason from a later version, as a client reads it.
    #[serde(skip_deserializing)]
    Unknown,
}
