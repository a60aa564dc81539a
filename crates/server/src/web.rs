//! The web client and the API's reference page, both inside the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::http::header::{ALLOW, CONTENT_SECURITY_POLICY};
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use hexhall_protocol::{ErrorCode, Refusal};
use rust_embed::Embed;

use crate::rest::{Failure, cacheable};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Swagger UI writes styles and icons inline.
const REFERENCE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                                connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "../../web"]
#[include = "index.html"]
#[include = "*.svg"]
#[include = "manifest.webmanifest"]
#[include = "icons/*"]
#[include = "css/*"]
#[include = "js/*"]
#[include = "reference.js"]
#[include = "sw.js"]
#[exclude = "node_modules/*"]
#[exclude = "test/*"]
struct Client;

pub(crate) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Failure> {
    let path = uri.path().trim_start_matches('/');
    if path == "docs" {
        return Ok(Redirect::permanent("docs/").into_response());
    }
    let (file, policy) = match path.strip_prefix("docs/") {
        Some("swagger-initializer.js") => (client_file("reference.js"), REFERENCE_POLICY),
        Some(path) => (reference_file(path), REFERENCE_POLICY),
        None => (client_file(if path.is_empty() { "index.html" } else { path }), POLICY),
    };
    let (kind, bytes) = file.ok_or_else(|| Refusal::new(ErrorCode::NotFound, "there is no such route"))?;
    if method != Method::GET && method != Method::HEAD {
        return Ok(([(ALLOW, "GET,HEAD")], Failure::wrong_method()).into_response());
    }
    // Only documents obey a policy, and a page's first load is many small files.
    let policy =
        matches!(&*kind, "text/html" | "image/svg+xml").then_some([(CONTENT_SECURITY_POLICY, policy)]);
    let kind = if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind };
    Ok((policy, cacheable(&headers, &kind, bytes)).into_response())
}

fn client_file(path: &str) -> Option<(String, Cow<'static, [u8]>)> {
    // A debug build reads the files from the disk.
    let file = Client::get(path).filter(|_| !path.contains(".."))?;
    Some((file.metadata.mimetype().to_owned(), file.data))
}

fn reference_file(path: &str) -> Option<(String, Cow<'static, [u8]>)> {
    let config = Arc::new(utoipa_swagger_ui::Config::default());
    let file = utoipa_swagger_ui::serve(path, config).ok().flatten().filter(|_| !path.contains(".."))?;
    Some((file.content_type, file.bytes))
}
