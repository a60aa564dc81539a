//! One game, in each form that it can be had in. A game that is over comes with an ETag.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use hexhall_lobby::room::{Context, Room};
use hexhall_protocol::rest::{ExportedGame, MoveList};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_records::WriteError;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::extract::{Path, Query};
use super::{Caller, Failure, Shared, cacheable};
use crate::app::App;

const JSON: &str = "application/json";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Name {
    /// The game's id or code.
    id: String,
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Moment {
    /// Shows the record, position, turn and clocks as they were after this many entries.
    ply: Option<u32>,
}

impl Moment {
    fn state(self, room: &Room, cx: &Context<'_>) -> Result<hexhall_protocol::State, Refusal> {
        room.state_at(self.ply.unwrap_or(room.summary().plies), cx)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

async fn show(
    app: &App,
    name: &Name,
    headers: &HeaderMap,
    kind: &str,
    write: impl Fn(&Room, &Context<'_>) -> Result<String, Refusal> + Send + 'static,
) -> Result<Response, Failure> {
    let (body, is_over) = app
        .archive
        .view(&name.id, move |room, cx| (write(room, cx), room.summary().status.is_over()))
        .await?;
    Ok(if is_over {
        cacheable(headers, kind, body?.into_bytes().into())
    } else {
        ([(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-store")], body?).into_response()
    })
}

fn record(
    write: fn(&ExportedGame) -> Result<String, WriteError>,
) -> impl Fn(&Room, &Context<'_>) -> Result<String, Refusal> {
    move |room, cx| {
        write(&room.exported(cx)).map_err(|error| Refusal::new(ErrorCode::BadRequest, error.to_string()))
    }
}

/// A game's state
#[utoipa::path(get, path = "/games/{id}", tag = "games", params(Name, Moment), responses((status = OK, body = hexhall_protocol::State, description = "The game")))]
pub(super) async fn state(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    Query(moment): Query<Moment>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&app, &name, &headers, JSON, move |room, cx| Ok(json(&moment.state(room, cx)?))).await
}

/// Each move with its seat, time and clock
#[utoipa::path(get, path = "/games/{id}/moves", tag = "games", params(Name), responses((status = OK, body = MoveList, description = "The record")))]
pub(super) async fn moves(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&app, &name, &headers, JSON, |room, _| Ok(json(&MoveList { moves: room.played() }))).await
}

/// A Hex game as SGF
#[utoipa::path(get, path = "/games/{id}/sgf", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "application/x-go-sgf", description = "The record")))]
pub(super) async fn sgf(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&app, &name, &headers, "application/x-go-sgf; charset=utf-8", record(hexhall_records::sgf)).await
}

/// A Chexs game as a PGN-style record
#[utoipa::path(get, path = "/games/{id}/pgn", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "text/plain", description = "The record")))]
pub(super) async fn pgn(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&app, &name, &headers, "text/plain; charset=utf-8", record(hexhall_records::pgn)).await
}

/// A Hex game as a link to HexWorld's board
#[utoipa::path(get, path = "/games/{id}/hexworld", tag = "records", params(Name),
    responses((status = OK, body = String, content_type = "text/plain", description = "The link")))]
pub(super) async fn hexworld(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    show(&app, &name, &headers, "text/plain; charset=utf-8", record(hexhall_records::hexworld)).await
}

/// A picture of a position
#[utoipa::path(get, path = "/games/{id}/svg", tag = "records", params(Name, Moment),
    responses((status = OK, body = String, content_type = "image/svg+xml", description = "The picture")))]
pub(super) async fn svg(
    State(app): Shared,
    _: Caller,
    Path(name): Path<Name>,
    Query(moment): Query<Moment>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let draw = move |room: &Room, cx: &Context<'_>| Ok(hexhall_records::svg(&moment.state(room, cx)?));
    let picture = show(&app, &name, &headers, "image/svg+xml", draw).await?;
    Ok(([(CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")], picture)
        .into_response())
}
