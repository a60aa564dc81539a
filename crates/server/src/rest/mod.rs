//! The REST routes under `/api/v1`.

mod analysis;
mod cache;
mod describe;
mod extract;
mod failure;
mod game;
mod lists;
mod players;
mod transfer;

use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::{Json, Router};
use serde_json::{Value, json};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use cache::cacheable;
pub(crate) use extract::Admitted;
pub(crate) use failure::Failure;

use crate::shared::{ServerState, Shared};

/// The routes with their descriptions, so that neither can lack the other.
fn described() -> OpenApiRouter<Arc<Shared>> {
    let routes = OpenApiRouter::new()
        .routes(routes!(lists::games))
        .routes(routes!(game::state, transfer::delete))
        .routes(routes!(game::moves))
        .routes(routes!(game::sgf))
        .routes(routes!(game::pgn))
        .routes(routes!(game::hexworld))
        .routes(routes!(game::svg))
        .routes(routes!(game::png))
        .routes(routes!(transfer::export))
        .routes(routes!(transfer::import))
        .routes(routes!(analysis::analyse))
        .routes(routes!(analysis::openings))
        .routes(routes!(players::add_player))
        .routes(routes!(players::profile))
        .routes(routes!(players::versus))
        .routes(routes!(players::leaderboard))
        .routes(routes!(players::log_in))
        .routes(routes!(players::log_out))
        .routes(routes!(players::change_password))
        .routes(routes!(description));
    OpenApiRouter::new().nest("/api/v1", routes)
}

pub(crate) fn router() -> Router<Arc<Shared>> {
    described().into()
}

/// The OpenAPI 3.1 description of the REST routes.
pub fn openapi() -> Value {
    describe::complete(described().into_openapi())
}

/// A JSON Schema of every WebSocket message: `Request` from clients, and `Message` from the server.
pub fn socket_schema() -> Value {
    describe::socket_schema(&openapi()["components"]["schemas"])
}

/// This description
#[utoipa::path(get, path = "/openapi.json", tag = "description", responses((status = OK, body = Object, description = "OpenAPI 3.1")))]
async fn description(State(shared): ServerState, _: Admitted) -> Json<Value> {
    static API: LazyLock<Value> = LazyLock::new(openapi);
    let mut api = API.clone();
    if let Some(url) = &shared.app.config.public_url {
        api["servers"] = json!([{"url": url.to_string()}]);
    }
    Json(api)
}
