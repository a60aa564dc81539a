//! What every HTTP request goes through, and where it goes.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{
    AUTHORIZATION, CONTENT_TYPE, ETAG, IF_NONE_MATCH, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, Method, Request, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use hexhall_protocol::{ErrorCode, Refusal};
use hyper::body::Incoming;
use tower::ServiceExt;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::app::App;
use crate::rest::{self, Caller, Failure};
use crate::{metrics, socket, web};

pub(crate) fn router(app: &Arc<App>) -> Router {
    let config = app.config.clone();
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| config.allows_origin(origin)))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE, IF_NONE_MATCH])
        .expose_headers([ETAG, RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    rest::router()
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(report))
        .method_not_allowed_fallback(async || Failure::wrong_method())
        .fallback(web::serve)
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .layer(cors)
        .with_state(app.clone())
}

/// Answers a request from `peer`, or gives it the `refusal` that its connection has earned.
pub(crate) async fn dispatch(
    app: &Arc<App>,
    router: Router,
    peer: IpAddr,
    refusal: Option<Refusal>,
    request: Request<Incoming>,
) -> Response {
    app.metrics.requests.inc();
    let answer = match refusal {
        Some(refusal) => Err(refusal),
        None => route(app, router, peer, request.map(Body::new)).await,
    };
    let mut response = answer.unwrap_or_else(|refusal| Failure::from(refusal).into_response());
    if let Some(code) = response.extensions().get::<ErrorCode>() {
        app.metrics.refused(*code);
    }
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn route(
    app: &Arc<App>,
    router: Router,
    peer: IpAddr,
    mut request: Request<Body>,
) -> Result<Response, Refusal> {
    // A proxy may or may not have taken the sub-path off.
    if let Some(url) = app.config.public_url.as_ref().filter(|url| !url.path.is_empty()) {
        match request.uri().path_and_query().and_then(|path| path.as_str().strip_prefix(&url.path)) {
            Some("") => return Ok(Redirect::permanent(&format!("{}/", url.path)).into_response()),
            Some(rest) if rest.starts_with('/') => *request.uri_mut() = rest.parse().unwrap_or_default(),
            _ => {}
        }
    }
    let address = app.config.client_address(peer, request.headers());
    let is_socket = request.uri().path() == "/api/v1/ws";
    // Other sites cannot read what a GET answers, as CORS keeps it from them.
    if is_socket || !request.method().is_safe() {
        app.config.check_origin(peer, request.headers())?;
    }
    if is_socket {
        return socket::upgrade(app, address, request);
    }
    request.extensions_mut().insert(address);
    Ok(router.oneshot(request).await.into_response())
}

async fn ready(State(app): State<Arc<App>>) -> Result<&'static str, Failure> {
    if app.hall.is_ready() && !app.stopping.is_cancelled() {
        return Ok("ready\n");
    }
    Err(Refusal::new(ErrorCode::Unavailable, "the database does not take writes, or the server is stopping")
        .into())
}

async fn report(State(app): State<Arc<App>>, _: Caller) -> impl IntoResponse {
    (
        StatusCode::OK,
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        metrics::render(&app),
    )
}
