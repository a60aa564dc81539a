//! The bodies of the REST routes for members, their messages, and moderation.

use derive_new::new;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Clock, Player, Rules, Summary, Timestamp, lenient};

/// What a member may do besides play.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Keeps order: mutes, bans, deletes chat, calls games off, and reads reports.
    Moderator,
    /// Also finds every game, erases players, gives roles, and sets the access key and webhooks.
    Admin,
}

/// The answer of `GET /me`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Me {
    /// Whom the token stands for.
    pub player: Player,
    /// Null for most.
    #[cfg_attr(feature = "schema", schema(required))]
    pub role: Option<Role>,
    /// Whether their chat is refused.
    pub muted: bool,
    /// The games that keep a seat for them which they have yet to take, newest first.
    pub invitations: Vec<Summary>,
    /// The `applicationServerKey` with which a browser subscribes to Web Push, in base64url.
    pub push_key: String,
}

/// A line of `GET /players`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Member {
    /// Who.
    #[serde(flatten)]
    pub player: Player,
    /// Whether they have a socket open.
    pub online: bool,
    /// When they first came.
    pub created_at: Timestamp,
    /// Absent for most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// Only for moderators.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub muted: Option<bool>,
    /// Only for moderators.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub banned: Option<bool>,
}

/// A page of `GET /players`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MemberPage {
    /// Newest first.
    pub players: Vec<Member>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<Uuid>,
}

/// The answer of `GET /blocks` and `GET /games/{id}/watchers`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlayerList {
    /// By name.
    pub players: Vec<Player>,
}

/// The answer of `GET /seeks`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SeekList {
    /// The 100 most sought terms, most sought first.
    pub seeks: Vec<Seeks>,
}

/// Terms for which players are waiting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Seeks {
    /// Which game, and its options.
    #[serde(deserialize_with = "lenient::read")]
    pub rules: Rules,
    /// Null for untimed games.
    #[cfg_attr(feature = "schema", schema(required))]
    #[serde(deserialize_with = "lenient::read")]
    pub clock: Option<Clock>,
    /// Whether the result changes ratings.
    pub rated: bool,
    /// How many are waiting.
    pub waiting: u32,
}

/// The body of `POST /inbox/read`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadUpTo {
    /// The last notice that has been read.
    pub n: u64,
}

/// The body of `POST /push` and `DELETE /push`: what a browser's `PushSubscription` gives as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PushSubscription {
    /// An `https://` URL at a public address. Without one, `DELETE` removes all of the player's.
    pub endpoint: Option<String>,
    /// Needed to subscribe.
    pub keys: Option<PushKeys>,
}

/// What a browser's messages are encrypted with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PushKeys {
    /// Its public key, in base64url.
    pub p256dh: String,
    /// Its secret, in base64url.
    pub auth: String,
}

/// How a webhook's messages are written.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum WebhookFormat {
    /// `type`, `timestamp` and `data`, as the Standard Webhooks specification has it.
    #[default]
    Json,
    /// A message for a Discord channel.
    Discord,
}

/// What a webhook can be told of. Unlisted games and tournaments are never told of.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum WebhookEvent {
    /// A game is waiting for players.
    #[serde(rename = "game.created")]
    #[strum(serialize = "game.created")]
    GameCreated,
    /// A game has started.
    #[serde(rename = "game.started")]
    #[strum(serialize = "game.started")]
    GameStarted,
    /// A game that had started is finished or aborted.
    #[serde(rename = "game.ended")]
    #[strum(serialize = "game.ended")]
    GameEnded,
    /// A tournament is open for entries.
    #[serde(rename = "tournament.created")]
    #[strum(serialize = "tournament.created")]
    TournamentCreated,
    /// A tournament has started.
    #[serde(rename = "tournament.started")]
    #[strum(serialize = "tournament.started")]
    TournamentStarted,
    /// A tournament is finished or cancelled.
    #[serde(rename = "tournament.ended")]
    #[strum(serialize = "tournament.ended")]
    TournamentEnded,
}

/// The body of `POST /webhooks`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewWebhook {
    /// Where messages are posted.
    pub url: String,
    /// `json` unless given.
    #[new(default)]
    pub format: Option<WebhookFormat>,
    /// What they are signed with: `whsec_` and base64, or any other text. One is made unless given.
    #[new(default)]
    pub secret: Option<String>,
    /// All but `game.created` unless given.
    #[new(default)]
    pub events: Option<Vec<WebhookEvent>>,
}

/// A receiver of messages.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Webhook {
    /// Its id.
    pub id: Uuid,
    /// Where messages are posted.
    pub url: String,
    /// How they are written.
    pub format: WebhookFormat,
    /// What they tell of.
    pub events: Vec<WebhookEvent>,
    /// Only in the answer of `POST /webhooks`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub secret: Option<String>,
    /// Why the last delivery failed, if it did.
    #[cfg_attr(feature = "schema", schema(required))]
    pub error: Option<String>,
}

/// The answer of `GET /webhooks`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WebhookList {
    /// Oldest first.
    pub webhooks: Vec<Webhook>,
}

/// The body of `PUT /players/{player}/role`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewRole {
    /// It replaces any that they have.
    pub role: Role,
}

/// A link with a secret in it: to set a password once, or to come into a private server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SecretLink {
    /// For a browser.
    pub link: String,
    /// The secret alone. Null if a server is public, and so has no access key.
    #[cfg_attr(feature = "schema", schema(required))]
    pub key: Option<String>,
}

/// The body of `POST /password-reset`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PasswordReset {
    /// From the link that a moderator gave.
    pub key: String,
    /// The password from now on.
    pub new_password: String,
}

/// The body of `POST /reports`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewReport {
    /// Whom it is about: an id or a registered name.
    pub player: String,
    /// The id or code of the game in which it happened.
    pub game: Option<String>,
    /// What happened, in up to 2,000 characters.
    pub text: String,
}

/// A report that no moderator has closed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Report {
    /// Its id.
    pub id: Uuid,
    /// When it was made.
    pub at: Timestamp,
    /// Who made it.
    pub reporter: Player,
    /// Whom it is about.
    pub player: Player,
    /// The game in which it happened.
    #[cfg_attr(feature = "schema", schema(required))]
    pub game: Option<Uuid>,
    /// Plain text.
    pub text: String,
}

/// A page of `GET /reports`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReportPage {
    /// Oldest first.
    pub reports: Vec<Report>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<Uuid>,
}

/// One act of a moderator, an admin or the host.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LogEntry {
    /// When.
    pub at: Timestamp,
    /// Who did it. Null for the host's command line.
    #[cfg_attr(feature = "schema", schema(required))]
    pub actor: Option<Player>,
    /// `mute`, `unmute`, `ban`, `unban`, `erase`, `grant_moderator`, `grant_admin`, `revoke`, `reset_password`,
    /// `delete_chat`, `abort_game`, `delete_game`, `close_report`, `replace_key`, `add_webhook` or `remove_webhook`.
    pub action: String,
    /// To whom.
    #[cfg_attr(feature = "schema", schema(required))]
    pub player: Option<Player>,
    /// In which game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub game: Option<Uuid>,
}

/// A page of `GET /moderation-log`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LogPage {
    /// Newest first.
    pub entries: Vec<LogEntry>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<Uuid>,
}
