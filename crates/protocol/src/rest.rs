//! The bodies of the REST routes under `/api/v1`.

use std::collections::BTreeMap;

use derive_new::new;
use hexhall_rules::{Army, Kind, Outcome, Position, Rules, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{ErrorCode, Player, Speed, State, Summary, Timestamp, lenient};

/// An error, as an RFC 9457 problem document.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Problem {
    /// Always `about:blank`.
    pub r#type: String,
    /// The name of the HTTP status.
    pub title: String,
    /// The HTTP status.
    pub status: u16,
    /// The cause, in a player's words.
    pub detail: String,
    /// The cause, for programs.
    pub code: ErrorCode,
    /// From `POST /analysis`: which move was the first bad one, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
}

/// A page of `GET /games`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GamePage {
    /// Newest first. A search that has looked through many games may give fewer than `limit`, or none, before its end.
    pub games: Vec<Summary>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "schema", schema(required))]
    pub next: Option<String>,
}

/// The answer of `GET /games/{id}/moves`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MoveList {
    /// In the order played.
    pub moves: Vec<PlayedMove>,
}

/// One entry of a game's record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlayedMove {
    /// Its place in the record, from 0.
    pub ply: u32,
    /// Who moved or left.
    pub seat: Seat,
    /// The move or departure.
    #[serde(rename = "move")]
    pub text: String,
    /// When. Null if an imported record does not say.
    #[cfg_attr(feature = "schema", schema(required))]
    pub at: Option<Timestamp>,
    /// That seat's time left afterwards. Null in an untimed game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub clock_ms: Option<u64>,
    /// The seat on turn afterwards. Null if the entry ended the game.
    #[cfg_attr(feature = "schema", schema(required))]
    pub turn: Option<Seat>,
    /// Chexs only: the cells that it emptied besides the one moved from, as by taking en passant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub removed: Vec<String>,
    /// Chexs only: how each army stood afterwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub armies: Option<Vec<ArmyStatus>>,
}

/// A Chexs army without its pieces.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ArmyStatus {
    /// The seat that moves it; null once it is abandoned.
    #[cfg_attr(feature = "schema", schema(required))]
    pub owner: Option<Seat>,
    /// The seats that check its king, the longest-standing check first.
    pub checked_by: Vec<Seat>,
    /// Whether it was handed over in check, and its owner and a rival both still attack its king.
    pub contested: bool,
}

/// A line of `GET /export`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ExportedGame {
    /// The game.
    #[serde(flatten)]
    pub state: State,
    /// When each entry of `moves` was played.
    pub move_times: Vec<Option<Timestamp>>,
    /// The mover's time left after each entry of `moves`.
    pub move_clocks_ms: Vec<Option<u64>>,
    /// Each seat's rating before the game, rounded. Absent unless the game was rated or its record gave one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[new(default)]
    pub ratings: Vec<Option<i32>>,
}

/// The answer of `POST /import`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Imported {
    /// The games that went in, or were in already, in input order.
    pub games: Vec<ImportedGame>,
    /// The games that were refused.
    pub errors: Vec<ImportError>,
}

/// A game that an import has stored, or has found stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ImportedGame {
    /// The game.
    #[serde(flatten)]
    pub state: State,
    /// False if you had imported it before.
    pub new: bool,
}

/// A game that could not be imported.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ImportError {
    /// Its place in the input, from 0.
    pub index: u32,
    /// The move and the cause.
    pub message: String,
    /// For a record with set-up stones: moves and passes that lead to its position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub position: Option<AnalysisRequest>,
}

/// The body of `POST /analysis`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalysisRequest {
    /// Which game, and its options.
    pub rules: Rules,
    /// Moves and departures from the start.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Whether to add the position after each legal move. In Hex, only up to 19 by 19.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[new(default)]
    pub next: bool,
}

/// The answer of `POST /analysis`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// The board after the moves.
    #[serde(deserialize_with = "lenient::read")]
    pub position: Position,
    /// Null if the game is over.
    #[cfg_attr(feature = "schema", schema(required))]
    pub turn: Option<Seat>,
    /// The moves open to the seat on turn.
    pub legal: Vec<String>,
    /// The legal moves that lose armies, with those armies.
    pub costly: BTreeMap<String, Vec<Army>>,
    /// Null unless the game is over.
    #[cfg_attr(feature = "schema", schema(required))]
    pub result: Option<Outcome>,
    /// If it was asked for: by legal move, the same for the position after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(no_recursion))]
    #[new(default)]
    pub next: Option<BTreeMap<String, Analysis>>,
}

/// The answer of `GET /openings`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Openings {
    /// The moves played after the prefix, most played first.
    pub next: Vec<OpeningMove>,
}

/// How one move has fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OpeningMove {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// How often it was played.
    pub games: u64,
    /// How often the seat that played it won.
    pub wins: u64,
}

/// The body of `POST /players`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewPlayer {
    /// The name to play under.
    pub name: String,
    /// Registers the name. Without it the player is a guest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// Registers the name for a program, and marks it as one. It needs no password, but then has only this token.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[new(default)]
    pub engine: bool,
}

/// The body of `POST /tokens`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Login {
    /// A registered name.
    pub name: String,
    /// Its password.
    pub password: String,
}

/// The body of `PUT /password`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PasswordChange {
    /// The password until now.
    pub password: String,
    /// The password from now on.
    pub new_password: String,
}

/// A player with their secret token.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Session {
    /// Who the token stands for.
    pub player: Player,
    /// For `hello` and `Authorization: Bearer`.
    pub token: String,
}

/// The answer of `GET /players/{player}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Profile {
    /// Who it is about.
    pub player: Player,
    /// Whether they have a socket open.
    #[serde(default)]
    #[new(default)]
    pub online: bool,
    /// When they first came.
    pub created_at: Timestamp,
    /// Their finished games here, leaving out the unlisted ones that the caller did not play in.
    pub record: Score,
    /// One for each kind of game they have played rated.
    pub ratings: Vec<Rating>,
}

/// A count of finished games, from one player's side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Score {
    /// The sum of the other three.
    pub games: u64,
    /// Won outright; against one opponent, ranked above them.
    pub wins: u64,
    /// Shared first place; against one opponent, ranked the same.
    pub draws: u64,
    /// The rest.
    pub losses: u64,
}

/// A player's strength at one kind of game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rating {
    /// Which game.
    #[serde(deserialize_with = "lenient::read")]
    pub kind: Kind,
    /// Over all speeds. Everyone starts at 1500.
    pub rating: f64,
    /// Its standard deviation, which falls with each game and grows with each week of absence.
    pub deviation: f64,
    /// Whether it is still too uncertain to rank.
    #[serde(default)]
    #[new(default)]
    pub provisional: bool,
    /// One for each speed at which they have played rated.
    #[serde(default)]
    #[new(default)]
    pub speeds: Vec<SpeedRating>,
    /// How many rated games it rests on.
    pub games: u64,
    /// The rating after each of the last 500 rated games, oldest first.
    pub history: Vec<RatingPoint>,
}

/// A player's strength at one speed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SpeedRating {
    /// Which speed.
    #[serde(deserialize_with = "lenient::read")]
    pub speed: Speed,
    /// It starts from their rating over all speeds.
    pub rating: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// Whether it is still too uncertain to rank.
    pub provisional: bool,
    /// How many rated games it rests on.
    pub games: u64,
}

/// A rating just after a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RatingPoint {
    /// The game, or null if it was unlisted or has been deleted.
    #[cfg_attr(feature = "schema", schema(required))]
    pub game: Option<Uuid>,
    /// When it ended.
    pub at: Timestamp,
    /// The rating afterwards.
    pub rating: f64,
}

/// The answer of `GET /leaderboard`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Leaderboard {
    /// Which game.
    #[serde(deserialize_with = "lenient::read")]
    pub kind: Kind,
    /// Highest rating first.
    pub players: Vec<Standing>,
}

/// A line of the leaderboard.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Standing {
    /// Who.
    pub player: Player,
    /// Their rating.
    pub rating: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// Whether it is still too uncertain to rank. Such a line is there only if it was asked for.
    #[serde(default)]
    #[new(default)]
    pub provisional: bool,
    /// How many rated games it rests on.
    pub games: u64,
}
