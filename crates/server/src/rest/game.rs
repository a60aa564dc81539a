//! One game, in each form that it can be had in. A game that is over comes with an ETag.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use hexhall_app::Format;
use hexhall_protocol::rest::MoveList;
use serde::Deserialize;
use utoipa::IntoParams;

use super::cache::cacheable;
use super::extract::{Admitted, Path, Query};
use super::failure::Failure;
use crate::shared::{ServerState, Shared};

pub(super) const SGF: &str = "application/x-go-sgf; charset=utf-8";
pub(super) const TEXT: &str = "text/plain; charset=utf-8";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Name {
    /// The game's id or code.
    pub id: String,
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Moment {
    /// Shows the record, position, turn and clocks as they were after this many entries.
    ply: Option<u32>,
}

async fn show(
    shared: &Shared,
    name: &Name,
    headers: &HeaderMap,
    format: Format,
) -> Result<Response, Failure> {
    let kind = match format {
        Format::State(_) | Format::Moves => "application/json",
        Format::Sgf => SGF,
        Format::Pgn | Format::HexWorld => TEXT,
        Format::Svg(_) => "image/svg+xml",
        Format::Png(_) => "image/png",
    };
    let game = shared.app.history.game(&name.id, format).await?;
    Ok(if game.is_over {
        cacheable(headers, kind, game.bytes.into())
    } else {
        ([(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-store")], game.bytes).into_response()
    })
}

/// A game's state
#[utoipa::path(get, path = "/games/{id}", tag = "games", params(Name, Moment), responses((status = OK, body = hexhall_protocol::State, description = "The game")))]
pub(super) async fn state(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    Query(moment): Query<Moment>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&shared, &name, &headers, Format::State(moment.ply)).await
}

/// Each move with its seat, time and clock
#[utoipa::path(get, path = "/games/{id}/moves", tag = "games", params(Name), responses((status = OK, body = MoveList, description = "The record")))]
pub(super) async fn moves(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&shared, &name, &headers, Format::Moves).await
}

/// A Hex game as SGF
#[utoipa::path(get, path = "/games/{id}/sgf", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "application/x-go-sgf", description = "The record")))]
pub(super) async fn sgf(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&shared, &name, &headers, Format::Sgf).await
}

/// A Chexs game as a PGN-style record
#[utoipa::path(get, path = "/games/{id}/pgn", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "text/plain", description = "The record")))]
pub(super) async fn pgn(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&shared, &name, &headers, Format::Pgn).await
}

/// A Hex game as a link to HexWorld's board
#[utoipa::path(get, path = "/games/{id}/hexworld", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "text/plain", description = "The link")))]
pub(super) async fn hexworld(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&shared, &name, &headers, Format::HexWorld).await
}

/// A picture of a position
#[utoipa::path(get, path = "/games/{id}/svg", tag = "records", params(Name, Moment),
    responses((status = OK, body = String, content_type = "image/svg+xml", description = "The picture")))]
pub(super) async fn svg(
    State(shared): ServerState,
    _: Admitted,
    Path(name): Path<Name>,
    Query(moment): Query<Moment>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let picture = show(&shared, &name, &headers, Format::Svg(moment.ply)).await?;
    Ok(([(CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")], picture)
        .into_response())
}

/// The same picture in pixels
#[utoipa::path(get, path = "/games/{id}/png", tag = "records", params(Name, Moment),
    responses((status = OK, content_type = "image/png", description = "The picture")))]
pub(super) async fn png(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(name): Path<Name>,
    Query(moment): Query<Moment>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    shared.app.admit_picture(caller.address)?;
    show(&shared, &name, &headers, Format::Png(moment.ply)).await
}
