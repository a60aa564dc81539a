use derive_new::new;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Player, Timestamp};

/// Something that a player should know of, even if they were away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Notice {
    /// It grows by one with each notice to this player.
    pub n: u64,
    /// What has happened.
    pub kind: NoticeKind,
    /// When.
    pub at: Timestamp,
    /// The game that it is about.
    #[cfg_attr(feature = "schema", schema(required))]
    pub game: Option<Uuid>,
    /// The tournament that it is about, or that the game is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Uuid>,
    /// Who invited, declined or offered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// A word that says more. Each kind lists its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// What a notice tells of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoticeKind {
    /// A seat is kept for you. `join` accepts it, and `leave` declines.
    Invited,
    /// Someone has declined their seat, which calls the game off.
    Declined,
    /// The game has started; `join` it to follow. `detail` is `seek` if your seek was paired.
    Started,
    /// You are on turn.
    YourTurn,
    /// Someone has made an offer. `detail` says of what.
    Offer,
    /// The game is finished or aborted.
    Ended,
    /// `detail` is `check_in`, `withdrawn`, `finished` or `cancelled`.
    Tournament,
    /// `detail` is `muted`, `unmuted`, `moderator`, `admin`, `revoked` or `password_reset`.
    Account,
    /// For moderators: a player has made a report.
    Report,
    /// A kind from a later version.
    #[serde(other)]
    Unknown,
}

/// A player's notices.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Inbox {
    /// Oldest first.
    pub notices: Vec<Notice>,
    /// How many of all their notices, counting from the newest, are not marked as read.
    pub unread: u32,
}
