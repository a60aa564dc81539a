//! The one router, and what every request goes through on its way to it.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::{
    AUTHORIZATION, CONTENT_TYPE, ETAG, IF_NONE_MATCH, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, Method};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{any, get};
use axum::{Extension, Router};
use hexhall_app::Error;
use hexhall_protocol::ErrorCode;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::cors::{AllowOrigin, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::peer::{self, Peer};
use crate::rest::{self, Admitted, Failure};
use crate::shared::{ServerState, Shared};
use crate::{preview, socket, web};

const SOCKET: &str = "/api/v1/ws";

pub(crate) fn router(shared: &Arc<Shared>) -> Router {
    let app = shared.app.clone();
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| app.config.allows_origin(origin.as_bytes())))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE, IF_NONE_MATCH])
        .expose_headers([ETAG, RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    let routes = rest::router()
        .route(SOCKET, any(socket::upgrade))
        .route("/g/{game}", get(preview::page))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .method_not_allowed_fallback(async || Failure::wrong_method())
        .layer(cors)
        .fallback(web::serve)
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .with_state(shared.clone());
    // Round the routes rather than on them, as `admit` may change the path.
    Router::new()
        .fallback_service(routes)
        .layer(CatchPanicLayer::custom(|_| Failure::from(Error::Panicked).into_response()))
        .layer(from_fn_with_state(shared.clone(), admit))
        .layer(from_fn_with_state(shared.clone(), count))
        .layer(SetResponseHeaderLayer::overriding(
            X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
}

async fn count(State(shared): ServerState, request: Request, next: Next) -> Response {
    shared.metrics.requests.inc();
    let response = next.run(request).await;
    if let Some(code) = response.extensions().get::<ErrorCode>() {
        shared.metrics.refused(*code);
    }
    response
}

/// Finds out who a request is from, and refuses one from another site's page.
async fn admit(
    State(shared): ServerState,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let config = &shared.app.config;
    peer.refusal.map_or(Ok(()), Err)?;
    peer::check_host(config, peer.ip, request.headers())?;
    // A proxy may or may not have taken the sub-path off.
    if let Some(url) = config.public_url.as_ref().filter(|url| !url.path.is_empty()) {
        match request.uri().path_and_query().and_then(|path| path.as_str().strip_prefix(&url.path)) {
            Some("") => return Ok(Redirect::permanent(&format!("{}/", url.path)).into_response()),
            Some(rest) if rest.starts_with('/') => *request.uri_mut() = rest.parse().unwrap_or_default(),
            _ => {}
        }
    }
    // Other sites cannot read what a GET answers, as CORS keeps it from them.
    if request.uri().path() == SOCKET || !request.method().is_safe() {
        peer::check_origin(config, peer.ip, request.headers())?;
    }
    let address = peer::client_address(config, peer.ip, request.headers());
    request.extensions_mut().insert(address);
    Ok(next.run(request).await)
}

async fn ready(State(shared): ServerState) -> Result<&'static str, Failure> {
    shared.app.check_ready()?;
    // The games that are whole are still served.
    Ok(match shared.metrics.has_met_damage() {
        true => "ready, but some of what is stored is damaged; run `hexhall check`\n",
        false => "ready\n",
    })
}

async fn metrics(State(shared): ServerState, _: Admitted) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        shared.metrics.render(&shared.app),
    )
}
