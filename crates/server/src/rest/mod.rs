//! The REST routes under `/api/v1`.

mod analysis;
mod cache;
mod club;
mod describe;
mod extract;
mod failure;
mod game;
mod lists;
mod moderation;
mod players;
mod study;
mod tournaments;
mod transfer;

use std::sync::{Arc, OnceLock};

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use cache::cacheable;
pub(crate) use extract::Admitted;
pub(crate) use failure::Failure;

use crate::shared::{ServerState, Shared};

type Answer<T> = Result<Json<T>, Failure>;
type Done = Result<StatusCode, Failure>;

/// An answer that is JSON already.
fn json_bytes(json: Vec<u8>) -> Response {
    ([(CONTENT_TYPE, "application/json")], json).into_response()
}

/// The routes with their descriptions, so that neither can lack the other.
fn described() -> OpenApiRouter<Arc<Shared>> {
    let routes = OpenApiRouter::new()
        .routes(routes!(lists::games, club::create_game))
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
        .routes(routes!(study::read))
        .routes(routes!(study::write))
        .routes(routes!(study::evaluate))
        .routes(routes!(study::review, study::request_review))
        .routes(routes!(study::swap_map))
        .routes(routes!(study::puzzles))
        .routes(routes!(study::puzzle))
        .routes(routes!(study::attempt))
        .routes(routes!(players::add_player, club::members))
        .routes(routes!(players::profile, moderation::erase))
        .routes(routes!(players::versus))
        .routes(routes!(players::leaderboard))
        .routes(routes!(players::log_in))
        .routes(routes!(players::log_out))
        .routes(routes!(players::change_password))
        .routes(routes!(players::reset_password))
        .routes(routes!(club::seeks))
        .routes(routes!(club::me))
        .routes(routes!(club::inbox))
        .routes(routes!(club::mark_read))
        .routes(routes!(club::subscribe, club::unsubscribe))
        .routes(routes!(club::blocks))
        .routes(routes!(club::block, club::unblock))
        .routes(routes!(club::report, moderation::reports))
        .routes(routes!(moderation::close_report))
        .routes(routes!(moderation::mute, moderation::unmute))
        .routes(routes!(moderation::ban, moderation::unban))
        .routes(routes!(moderation::grant, moderation::revoke))
        .routes(routes!(moderation::reset_link))
        .routes(routes!(moderation::watchers))
        .routes(routes!(moderation::call_off))
        .routes(routes!(moderation::delete_chat))
        .routes(routes!(moderation::log))
        .routes(routes!(moderation::access_key, moderation::replace_key))
        .routes(routes!(moderation::webhooks, moderation::add_webhook))
        .routes(routes!(moderation::remove_webhook))
        .routes(routes!(tournaments::list, tournaments::create))
        .routes(routes!(tournaments::tournament))
        .routes(routes!(tournaments::csv))
        .routes(routes!(tournaments::enter))
        .routes(routes!(tournaments::withdraw))
        .routes(routes!(tournaments::start))
        .routes(routes!(tournaments::pause))
        .routes(routes!(tournaments::resume))
        .routes(routes!(tournaments::cancel))
        .routes(routes!(tournaments::correct))
        .routes(routes!(tournaments::replay))
        .routes(routes!(socket_description))
        .routes(routes!(socket_messages))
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

/// The WebSocket's description
#[utoipa::path(get, path = "/asyncapi.json", tag = "description", responses((status = OK, body = Object, description = "AsyncAPI 3.0")))]
async fn socket_description(State(shared): ServerState, _: Admitted) -> Json<Value> {
    static API: OnceLock<Value> = OnceLock::new();
    let mut api = API.get_or_init(|| describe::asyncapi(&socket_schema())).clone();
    if let Some((scheme, rest)) = shared.app.config.url().split_once("://") {
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        api["servers"] =
            json!({"this": {"protocol": scheme.replace("http", "ws"), "host": host, "pathname": path}});
    }
    Json(api)
}

/// The schema of the WebSocket's messages
#[utoipa::path(get, path = "/ws.schema.json", tag = "description", responses((status = OK, body = Object, description = "JSON Schema")))]
async fn socket_messages(_: Admitted) -> Json<&'static Value> {
    static SCHEMA: OnceLock<Value> = OnceLock::new();
    Json(SCHEMA.get_or_init(socket_schema))
}

/// This description
#[utoipa::path(get, path = "/openapi.json", tag = "description", responses((status = OK, body = Object, description = "OpenAPI 3.1")))]
async fn description(State(shared): ServerState, _: Admitted) -> Json<Value> {
    // A `LazyLock` would name every handler from a static, and so compile them all again for the unit tests.
    static API: OnceLock<Value> = OnceLock::new();
    let mut api = API.get_or_init(openapi).clone();
    if let Some(url) = &shared.app.config.public_url {
        api["servers"] = json!([{"url": url.to_string()}]);
    }
    Json(api)
}
