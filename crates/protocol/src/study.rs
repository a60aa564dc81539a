//! The REST bodies of the engine's evaluations, reviews and puzzles, and of the analysis board.

use std::collections::BTreeMap;

use derive_new::new;
use hexhall_rules::{Rules, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Comment, Info, Variation};

/// The body of `POST /evaluate`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EvaluationRequest {
    /// Which game, and its options.
    pub rules: Rules,
    /// Moves and departures from the start.
    #[serde(default)]
    pub moves: Vec<String>,
    /// The longest that the engine may think: 500 unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 10000))]
    pub millis: Option<u32>,
}

/// The engine's verdict on a position.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Evaluation {
    /// Each seat's chance, from 0 to 1. A draw counts as a shared win.
    pub win: Vec<f32>,
    /// Whether that is certain.
    pub proven: bool,
    /// The best moves, best first. There are none if the game is over.
    pub best: Vec<BestLine>,
}

/// One of the best moves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BestLine {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// The mover's chance after it.
    pub win: f32,
    /// The play that the engine expects, starting with that move.
    pub line: Vec<String>,
}

/// How far a review has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReviewStatus {
    /// It has yet to start.
    Queued,
    /// Its `moves` has the first moves.
    Running,
    /// Its `moves` has them all.
    Done,
}

/// How much of its chance a seat gave up with a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// 10 points in a hundred, with two seats.
    Inaccuracy,
    /// 20 points.
    Mistake,
    /// 30 points.
    Blunder,
}

/// The engine's review of a finished game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Review {
    /// How far it has come.
    pub status: ReviewStatus,
    /// The share that is done, from 0 to 1.
    pub progress: f32,
    /// Each seat's chance before the first move; empty while queued.
    pub start: Vec<f32>,
    /// The entries of the game's record that are done.
    pub moves: Vec<ReviewedMove>,
    /// The ply of the move after which the win was proved, and stayed so.
    #[cfg_attr(feature = "schema", schema(required))]
    pub proved_from: Option<u32>,
}

/// One entry of a reviewed game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the record, from 0.
    pub ply: u32,
    /// What was played.
    #[serde(rename = "move")]
    pub text: String,
    /// The seat on turn before it.
    #[cfg_attr(feature = "schema", schema(required))]
    pub seat: Option<Seat>,
    /// Each seat's chance after it.
    pub win: Vec<f32>,
    /// Whether that is certain.
    pub proven: bool,
    /// The engine's choice in its place.
    #[new(default)]
    #[cfg_attr(feature = "schema", schema(required))]
    pub best: Option<String>,
    /// The play that the engine expects, starting with `best`.
    #[new(default)]
    pub line: Vec<String>,
    /// Null unless the move was bad.
    #[cfg_attr(feature = "schema", schema(required))]
    pub mark: Option<Mark>,
}

/// A position with one proved way to win.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Puzzle {
    /// Its id.
    pub id: Uuid,
    /// Which game, and its options.
    pub rules: Rules,
    /// They lead to the solver's turn.
    pub moves: Vec<String>,
    /// In Hex, this many winning moves solve it. In Chexs, no more than this many must win an army.
    pub length: u8,
    /// How hard it is.
    pub rating: i32,
    /// How many results its rating rests on.
    pub attempts: u32,
    /// The public game that it is from; null if it is from self-play.
    #[cfg_attr(feature = "schema", schema(required))]
    pub game: Option<Uuid>,
}

/// The answer of `GET /puzzles`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PuzzleList {
    /// Those that you have no result at, nearest to your rating first.
    pub puzzles: Vec<Puzzle>,
    /// Your rating at each kind of puzzle that you have tried.
    pub ratings: BTreeMap<String, i32>,
}

/// The body of `POST /puzzles/{id}/attempts`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attempt {
    /// The solver's own moves so far, without the replies.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Fails the puzzle, to see its solution.
    #[serde(default)]
    #[new(default)]
    pub give_up: bool,
}

/// How an attempt stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct AttemptResult {
    /// Whether every move still wins.
    pub correct: bool,
    /// Whether the puzzle is done.
    pub solved: bool,
    /// The rival's answer to the last move. The answers of further rivals follow it in `line`.
    #[cfg_attr(feature = "schema", schema(required))]
    pub reply: Option<String>,
    /// The correct moves so far, each followed by its replies.
    pub line: Vec<String>,
    /// The winning moves with the defences between them, once the puzzle is solved or failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub solution: Option<Vec<String>>,
    /// Your new rating, if this is your first result at the puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub rating: Option<i32>,
    /// How much that has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[new(default)]
    pub change: Option<i32>,
}

/// The answer of `GET /swap-map`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SwapMap {
    /// Every cell, row by row.
    pub cells: Vec<FirstStone>,
}

/// What a first stone of Hex is worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FirstStone {
    /// The cell.
    #[serde(rename = "move")]
    pub text: String,
    /// The engine's chance for whoever ends up with the stone. Above 0.5, swap it.
    pub win: f32,
    /// Whether that is certain.
    pub proven: bool,
    /// How many decided public games began with it.
    pub games: u64,
    /// In how many of them it was swapped.
    pub swaps: u64,
    /// How many of them were won by whoever ended up with it.
    pub wins: u64,
}

/// What an analysis board holds: a main line with comments and variations.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Study {
    /// Which game, and its options.
    pub rules: Rules,
    /// The main line.
    #[serde(default)]
    pub moves: Vec<String>,
    /// In Hex, how many of `moves` only spell out set-up stones, with passes between them.
    #[serde(default)]
    #[new(default)]
    pub preset: u32,
    /// What is said about the whole.
    #[serde(default, deserialize_with = "crate::json::object")]
    #[new(default)]
    pub info: Info,
    /// The comments on the main line, in order.
    #[serde(default)]
    #[new(default)]
    pub comments: Vec<Comment>,
    /// Each stands after its parent.
    #[serde(default)]
    #[new(default)]
    pub variations: Vec<Variation>,
    /// Each seat's player, if known.
    #[serde(default)]
    #[new(default)]
    pub names: Vec<Option<String>>,
}
