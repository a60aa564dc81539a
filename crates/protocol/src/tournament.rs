//! The bodies of the REST routes under `/api/v1/tournaments`.

use derive_new::new;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Clock, Player, Rules, Status, Timestamp, Visibility, lenient};

/// Who plays whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentFormat))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// A set number of rounds, each between players with similar points.
    Swiss,
    /// The winner of each table goes on.
    Knockout,
    /// For a set time, whoever is free is paired again.
    Arena,
}

/// The body of `POST /tournaments`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewTournament {
    /// Up to 100 characters.
    pub name: String,
    /// Who plays whom.
    pub format: Format,
    /// Which game. For Chexs, `players` is the size of a full table.
    pub rules: Rules,
    /// Untimed unless given.
    pub clock: Option<Clock>,
    /// Whether its games change ratings.
    #[serde(default)]
    #[new(default)]
    pub rated: bool,
    /// Public unless given. It holds for its games too.
    #[new(default)]
    pub visibility: Option<Visibility>,
    /// When it starts by itself. Without this, the organiser starts it.
    #[new(default)]
    pub starts_at: Option<Timestamp>,
    /// Swiss only: 1 to 50. Unless given, enough to find one winner.
    #[new(default)]
    pub rounds: Option<u32>,
    /// Arena only: for how long games are started. 60 unless given.
    #[new(default)]
    pub minutes: Option<u32>,
    /// How many games each table plays, with the seats rotated: 1 (unless given) to 12.
    #[new(default)]
    pub games_per_pair: Option<u32>,
    /// The least time between a player's games: 0 (unless given) to 86400.
    #[new(default)]
    pub break_seconds: Option<u32>,
}

/// A tournament as lists show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
#[allow(clippy::too_many_arguments, reason = "every tournament has these")]
pub struct TournamentSummary {
    /// Its id.
    pub id: Uuid,
    /// Plain text.
    pub name: String,
    /// Who plays whom.
    pub format: Format,
    /// How far it has come. One that was cancelled is `aborted`.
    #[serde(deserialize_with = "lenient::read")]
    pub status: Status,
    /// Which game, and its options.
    #[serde(deserialize_with = "lenient::read")]
    pub rules: Rules,
    /// Null if its games are untimed.
    #[cfg_attr(feature = "schema", schema(required))]
    #[serde(deserialize_with = "lenient::read")]
    pub clock: Option<Clock>,
    /// Whether its games change ratings.
    pub rated: bool,
    /// Who finds it in lists.
    #[serde(deserialize_with = "lenient::read")]
    pub visibility: Visibility,
    /// Who created it, and runs it.
    pub organiser: Player,
    /// When it was created.
    pub created_at: Timestamp,
    /// When it starts, or was to start, by itself.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub starts_at: Option<Timestamp>,
    /// How many rounds it has, where that is known.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub rounds: Option<u32>,
    /// How long an arena lasts.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub minutes: Option<u32>,
    /// How many games each table plays.
    #[new(default)]
    pub games_per_pair: u32,
    /// The least time between a player's games.
    #[new(default)]
    pub break_seconds: u32,
    /// The last round that has been paired: 0 before the start, and 1 throughout an arena.
    #[new(default)]
    pub round: u32,
    /// How many have entered.
    #[new(default)]
    pub entrants: u32,
}

/// A page of `GET /tournaments`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TournamentPage {
    /// Newest first.
    pub tournaments: Vec<TournamentSummary>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<Uuid>,
}

/// Everything about a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Tournament {
    /// What lists show too.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// From then until the start, entrants must check in, by entering again. Null if they need not.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub check_in_at: Option<Timestamp>,
    /// When it started.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub started_at: Option<Timestamp>,
    /// When an arena starts no more games.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub ends_at: Option<Timestamp>,
    /// Whether the organiser is holding back the next pairings.
    #[new(default)]
    pub paused: bool,
    /// Whether a newcomer can enter now.
    #[new(default)]
    pub open: bool,
    /// What decides between equal points, in order.
    #[new(default)]
    pub tie_breaks: Vec<TieBreak>,
    /// Best first.
    #[new(default)]
    pub standings: Vec<Standing>,
    /// Oldest first: those that are running, and the last 3,000. A game that was replayed is left out.
    #[new(default)]
    pub games: Vec<TournamentGame>,
    /// Byes, and games that were given to a player because their rivals had withdrawn.
    #[new(default)]
    pub byes: Vec<Bye>,
    /// What the organiser or a moderator has done, oldest first.
    #[new(default)]
    pub acts: Vec<Act>,
}

/// A way to rank equal points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TieBreak {
    /// The points of the rivals met. At a larger table, their mean; for a bye, one's own.
    Buchholz,
    /// The same, each weighted by the share taken from that rival.
    SonnebornBerger,
    /// Games won outright.
    Wins,
}

/// How one entrant stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentStanding))]
#[non_exhaustive]
pub struct Standing {
    /// The number by which `games` name them. Two bots of one level differ only in this.
    pub entrant: u32,
    /// Who.
    pub player: Player,
    /// From 1. Those who are equal in everything share one. In a knockout, it follows the round reached.
    pub rank: u32,
    /// For each game, the share of rivals outranked, ties counting half.
    pub points: f64,
    /// A value for each of the tournament's `tie_breaks`.
    pub tie_breaks: Vec<f64>,
    /// How many of their games have a result.
    pub games: u32,
    /// Whether they are still in.
    pub status: EntrantStatus,
}

/// Whether an entrant will be paired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EntrantStatus {
    /// Yes.
    In,
    /// Only if they check in.
    NotCheckedIn,
    /// They have left.
    Withdrawn,
    /// They were withdrawn for not checking in, or not coming to their games.
    Absent,
    /// The organiser has removed them.
    Removed,
    /// They have lost in a knockout.
    KnockedOut,
}

/// One game of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TournamentGame {
    /// The game's id.
    pub id: Uuid,
    /// From 1.
    pub round: u32,
    /// Its table within the round, from 1. In a knockout of pairs, tables 1 and 2 lead to the next round's table 1.
    pub table: u32,
    /// The entrants by seat.
    pub entrants: Vec<u32>,
    /// `playing`, `finished`, or `aborted`, which gives nobody any points.
    #[serde(deserialize_with = "lenient::read")]
    pub status: Status,
    /// What each seat got, once it is finished.
    #[cfg_attr(feature = "schema", schema(required))]
    #[new(default)]
    pub points: Option<Vec<f64>>,
    /// The entrants who were timed out before their first move.
    #[new(default)]
    pub no_shows: Vec<u32>,
    /// Whether it is played to break a tie in a knockout.
    #[new(default)]
    pub decider: bool,
}

/// A round, or a game, in which an entrant had no rival.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Bye {
    /// From 1.
    pub round: u32,
    /// Its place among the round's tables, from 1.
    pub table: u32,
    /// Who.
    pub entrant: u32,
    /// What they got.
    pub points: f64,
}

/// Something that an organiser or a moderator did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Act {
    /// When.
    pub at: Timestamp,
    /// Who did it.
    pub by: Player,
    /// `remove`, `correct`, `replay`, `pause`, `resume` or `cancel`.
    pub action: String,
    /// Who was removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    /// Which game was corrected or replayed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Uuid>,
}

/// The body of `POST /tournaments/{id}/players`. It may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewEntrant {
    /// For the organiser: enter a built-in bot of this level, and not themselves.
    pub bot: Option<u8>,
}

/// The body of `PUT /tournaments/{id}/games/{game}/result`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Correction {
    /// Each seat's place, from 1. Equal places are a draw.
    pub ranks: Vec<u8>,
}
