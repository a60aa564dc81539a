//! The engine's help, and the analysis board's files.

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use hexhall_app::{PuzzleQuery, SwapMapQuery};
use hexhall_protocol::Kind;
use hexhall_protocol::study::{
    Attempt, AttemptResult, Evaluation, EvaluationRequest, Puzzle, PuzzleList, Review, Study, SwapMap,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use super::extract::{Admitted, Json, LARGEST_JSON, Path, Query, read_body};
use super::failure::Failure;
use super::game::{Name, SGF, TEXT};
use crate::shared::ServerState;

/// Read a record for the analysis board
///
/// The body is what an import takes, or SGF with set-up stones. It gives the first record, and stores nothing.
#[utoipa::path(post, path = "/analysis/read", tag = "analysis",
    request_body(content = String, content_type = "text/plain", description = "Any content type will do",
        example = "(;FF[4]GM[11]SZ[5]AB[c3];W[b4])"),
    responses((status = OK, body = Study, description = "Its moves, comments and variations")))]
pub(super) async fn read(State(shared): ServerState, _: Admitted, body: Body) -> Answer<Study> {
    let file = read_body(body, (2 * LARGEST_JSON).min(shared.app.config.body_bytes as usize)).await?;
    Ok(axum::Json(shared.app.history.read_study(file).await?))
}

/// Write an analysis board as a record
#[utoipa::path(post, path = "/analysis/write", tag = "analysis", request_body = Study,
    responses((status = OK, description = "SGF for Hex, and PGN for Chexs", content((String = "application/x-go-sgf"), (String = "text/plain")))))]
pub(super) async fn write(
    State(shared): ServerState,
    _: Admitted,
    Json(study): Json<Study>,
) -> Result<Response, Failure> {
    let kind = if study.rules.kind() == Kind::Hex { SGF } else { TEXT };
    Ok(([(CONTENT_TYPE, kind)], shared.app.history.write_study(study).await?).into_response())
}

/// Ask the engine about a position
///
/// It refuses a position of a game that you are still playing against a person.
#[utoipa::path(post, path = "/evaluate", tag = "analysis", security(("bearer" = [])), request_body = EvaluationRequest,
    responses((status = OK, body = Evaluation, description = "The chances and the best lines")))]
pub(super) async fn evaluate(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Json(request): Json<EvaluationRequest>,
) -> Answer<Evaluation> {
    Ok(axum::Json(shared.app.evaluate(&caller, request).await?))
}

/// Ask for a finished game's review
///
/// A game is reviewed once, so asking again only gives how far that has come.
#[utoipa::path(post, path = "/games/{id}/review", tag = "analysis", security(("bearer" = [])), params(Name),
    responses((status = OK, body = Review, description = "The review so far")))]
pub(super) async fn request_review(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(name): Path<Name>,
) -> Answer<Review> {
    Ok(axum::Json(shared.app.request_review(&caller, &name.id).await?))
}

/// A game's review
#[utoipa::path(get, path = "/games/{id}/review", tag = "analysis", params(Name),
    responses((status = OK, body = Review, description = "The review so far")))]
pub(super) async fn review(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(name): Path<Name>,
) -> Answer<Review> {
    Ok(axum::Json(shared.app.review(&caller, &name.id).await?))
}

/// The worth of each first stone of Hex
#[utoipa::path(get, path = "/swap-map", tag = "analysis", params(SwapMapQuery),
    responses((status = OK, body = SwapMap, description = "By the engine, and in this server's public games")))]
pub(super) async fn swap_map(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<SwapMapQuery>,
) -> Answer<SwapMap> {
    Ok(axum::Json(shared.app.swap_map(&caller, &query).await?))
}

/// Puzzles that suit you
#[utoipa::path(get, path = "/puzzles", tag = "puzzles", params(PuzzleQuery),
    responses((status = OK, body = PuzzleList, description = "Without their solutions")))]
pub(super) async fn puzzles(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<PuzzleQuery>,
) -> Answer<PuzzleList> {
    Ok(axum::Json(shared.app.puzzles(&caller, &query).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct PuzzleId {
    /// The puzzle's id.
    id: String,
}

/// A puzzle
#[utoipa::path(get, path = "/puzzles/{id}", tag = "puzzles", params(PuzzleId),
    responses((status = OK, body = Puzzle, description = "Without its solution")))]
pub(super) async fn puzzle(
    State(shared): ServerState,
    _: Admitted,
    Path(path): Path<PuzzleId>,
) -> Answer<Puzzle> {
    Ok(axum::Json(shared.app.puzzle(&path.id).await?))
}

/// Try a puzzle
///
/// With a token, your first result at it is rated.
#[utoipa::path(post, path = "/puzzles/{id}/attempts", tag = "puzzles", params(PuzzleId), request_body = Attempt,
    responses((status = OK, body = AttemptResult, description = "How the attempt stands")))]
pub(super) async fn attempt(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(path): Path<PuzzleId>,
    Json(attempt): Json<Attempt>,
) -> Answer<AttemptResult> {
    Ok(axum::Json(shared.app.attempt_puzzle(&caller, &path.id, attempt).await?))
}
