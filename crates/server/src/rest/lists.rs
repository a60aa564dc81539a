//! Finding games.

use axum::Json;
use axum::extract::State;
use hexhall_app::GameQuery;
use hexhall_protocol::rest::GamePage;

use super::extract::{Admitted, Query};
use super::failure::Failure;
use crate::shared::ServerState;

/// List games
///
/// Newest first. Unlisted games are listed only for their players, their creator and admins.
#[utoipa::path(get, path = "/games", tag = "games", params(GameQuery), responses((status = OK, body = GamePage, description = "A page")))]
pub(super) async fn games(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<GameQuery>,
) -> Result<Json<GamePage>, Failure> {
    Ok(Json(shared.app.history.games(&query, caller.viewer()).await?))
}
