//! Questions about positions rather than about stored games.

use axum::extract::State;
use hexhall_app::OpeningQuery;
use hexhall_protocol::rest::{Analysis, AnalysisRequest, Openings};

use super::extract::{Admitted, Json, Query};
use super::failure::Failure;
use crate::shared::ServerState;

/// Analyse a position
///
/// Plays the moves from the start, and stores nothing. A bad move gives 422, with its `ply`. With `next`, the
/// answer also has the position after each legal move.
#[utoipa::path(post, path = "/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = OK, body = Analysis, description = "The position after the moves")))]
pub(super) async fn analyse(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Json(request): Json<AnalysisRequest>,
) -> Result<axum::Json<Analysis>, Failure> {
    Ok(axum::Json(shared.app.analyse(request, caller.address).await?))
}

/// Opening statistics for Hex
///
/// What was played next in the decided public games that began with these moves. A game with a swap of sides
/// counts as its mirror image with a swap of pieces.
#[utoipa::path(get, path = "/openings", tag = "analysis", params(OpeningQuery), responses((status = OK, body = Openings, description = "The next moves")))]
pub(super) async fn openings(
    State(shared): ServerState,
    _: Admitted,
    Query(query): Query<OpeningQuery>,
) -> Result<axum::Json<Openings>, Failure> {
    Ok(axum::Json(shared.app.history.openings(&query).await?))
}
