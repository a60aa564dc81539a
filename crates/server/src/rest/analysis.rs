//! Questions about positions rather than about stored games.

use axum::extract::State;
use hexhall_protocol::rest::{Analysis, AnalysisRequest, Openings};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Admitted, Json, Query};
use super::failure::Failure;
use crate::shared::ServerState;

/// Analyse a position
///
/// Plays the moves from the start, and stores nothing. A bad move gives 422, with its `ply`.
#[utoipa::path(post, path = "/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = OK, body = Analysis, description = "The position after the moves")))]
pub(super) async fn analyse(
    State(shared): ServerState,
    _: Admitted,
    Json(request): Json<AnalysisRequest>,
) -> Result<axum::Json<Analysis>, Failure> {
    Ok(axum::Json(shared.app.history.analyse(request).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Opening {
    /// The size of the board.
    #[param(minimum = 1, maximum = 53)]
    size: u8,
    /// Up to 19 moves from the start, with commas or spaces between.
    #[param(example = "a2,swap")]
    moves: Option<String>,
}

/// Opening statistics for Hex
///
/// What was played next in the decided public games that began with these moves. A game with a swap of sides
/// counts as its mirror image with a swap of pieces.
#[utoipa::path(get, path = "/openings", tag = "analysis", params(Opening), responses((status = OK, body = Openings, description = "The next moves")))]
pub(super) async fn openings(
    State(shared): ServerState,
    _: Admitted,
    Query(opening): Query<Opening>,
) -> Result<axum::Json<Openings>, Failure> {
    let moves = opening.moves.unwrap_or_default();
    let moves: Vec<&str> = moves.split([',', ' ']).filter(|text| !text.is_empty()).collect();
    Ok(axum::Json(shared.app.history.openings(opening.size, &moves).await?))
}
