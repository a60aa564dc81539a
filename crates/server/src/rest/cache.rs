//! ETags.

use std::borrow::Cow;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, VARY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use headers::{HeaderMapExt, IfNoneMatch};
use sha2::{Digest, Sha256};

/// A response with an ETag, or 304 if the caller has that one. The tag is of the content, since even a
/// finished game changes when a player is renamed; and it is weak, since compression changes the bytes.
pub(crate) fn cacheable(request: &HeaderMap, kind: &str, body: Cow<'static, [u8]>) -> Response {
    let tag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&body)[..12]));
    let condition = request.typed_get::<IfNoneMatch>().zip(tag.parse().ok());
    let headers = [(ETAG, tag), (CACHE_CONTROL, "private, no-cache".into())];
    if condition.is_some_and(|(known, tag)| !known.precondition_passes(&tag)) {
        (StatusCode::NOT_MODIFIED, headers, [(VARY, "accept-encoding")]).into_response()
    } else {
        (headers, [(CONTENT_TYPE, kind)], body).into_response()
    }
}
