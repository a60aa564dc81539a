//! The REST routes under `/api/v1`.

mod analysis;
mod describe;
mod extract;
mod failure;
mod game;
mod lists;
mod players;
mod transfer;

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use describe::{openapi, socket_schema};
pub(crate) use extract::Caller;
pub(crate) use failure::Failure;
pub use lists::GameQuery;

use crate::app::App;

type Shared = axum::extract::State<Arc<App>>;

/// The routes with their descriptions, so that neither can lack the other.
fn described() -> OpenApiRouter<Arc<App>> {
    let routes = OpenApiRouter::new()
        .routes(routes!(lists::games))
        .routes(routes!(game::state))
        .routes(routes!(game::moves))
        .routes(routes!(game::sgf))
        .routes(routes!(game::pgn))
        .routes(routes!(game::hexworld))
        .routes(routes!(game::svg))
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
        .routes(routes!(describe::description));
    OpenApiRouter::new().nest("/api/v1", routes)
}

pub(crate) fn router() -> Router<Arc<App>> {
    described().into()
}

/// A response with an ETag, or 304 if the caller has that one. The tag is of the content, since even a
/// finished game changes when a player is renamed; and it is weak, since compression changes the bytes.
pub(crate) fn cacheable(request: &HeaderMap, kind: &str, body: Cow<'static, [u8]>) -> Response {
    let tag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..12]));
    let mut known = request
        .get_all(IF_NONE_MATCH)
        .iter()
        .filter_map(|list| list.to_str().ok())
        .flat_map(|list| list.split(','));
    let is_known = known.any(|known| known.trim() == "*" || known.trim().trim_start_matches("W/") == tag);
    let headers = [(ETAG, format!("W/{tag}")), (CACHE_CONTROL, "private, no-cache".into())];
    if is_known {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, [(CONTENT_TYPE, kind)], body).into_response()
    }
}
