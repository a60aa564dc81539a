//! `/g/CODE`, a link to a game that chats can preview. They never see the fragment that the web client goes by.

use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, REFRESH};
use axum::response::{Html, IntoResponse, Redirect, Response};
use hexhall_app::{Address, Preview, parse_query};
use html_escape::encode_quoted_attribute as escape;
use serde::Deserialize;

use crate::shared::ServerState;

/// Chats add parameters of their own.
#[derive(Deserialize)]
struct Moment {
    ply: Option<u32>,
}

/// Open Graph tags, in a page that sends a browser on. Whatever is not public is only sent on.
pub(crate) async fn page(
    State(shared): ServerState,
    Extension(address): Extension<Address>,
    Path(name): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Response {
    let name: String = name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(64).collect();
    let ply = parse_query::<Moment>(&query.unwrap_or_default()).ok().and_then(|moment| moment.ply);
    let with_ply = |separator: char| ply.map(|ply| format!("{separator}ply={ply}")).unwrap_or_default();
    let target = format!("../#game={name}{}", with_ply('&'));
    let Ok(Some(Preview { title, description })) = shared.app.preview(&name, address).await else {
        return Redirect::temporary(&target).into_response();
    };
    let config = &shared.app.config;
    let base = match headers.get(HOST).and_then(|host| host.to_str().ok()) {
        Some(host) if config.public_url.is_none() => format!("http://{host}"),
        _ => config.url(),
    };
    let (title, description, base, query, link) =
        (escape(&title), escape(&description), escape(&base), with_ply('?'), escape(&target));
    let page = format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<meta property="og:site_name" content="Hexhall">
<meta property="og:type" content="website">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta property="og:url" content="{base}/g/{name}{query}">
<meta property="og:image" content="{base}/api/v1/games/{name}/png{query}">
<meta name="twitter:card" content="summary_large_image">
<a href="{link}">{title}</a>
"#
    );
    let fixed = [
        (CACHE_CONTROL, "no-store"),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
    ];
    (fixed, [(REFRESH, format!("0; url={target}"))], Html(page)).into_response()
}
