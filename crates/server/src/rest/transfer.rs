//! Many games at once, out and in.

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use hexhall_app::{Address, Error, ExportFormat, ExportQuery, GameQuery, ImportQuery, Permit};
use hexhall_protocol::Refusal;
use hexhall_protocol::rest::{ExportedGame, Imported};

use super::extract::{Admitted, Path, Query, read_body};
use super::failure::Failure;
use super::game::{Name, SGF, TEXT};
use crate::shared::ServerState;

/// Export games
///
/// Streams them newest first. A failure breaks the connection, so a cut export never looks whole.
#[utoipa::path(get, path = "/export", tag = "records", params(GameQuery, ExportQuery),
    responses((status = OK, description = "In NDJSON, one such object a line", content(
        (ExportedGame = "application/x-ndjson"), (String = "application/x-go-sgf"), (String = "text/plain"), (String = "text/csv")))))]
pub(super) async fn export(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let query = ExportQuery::parse(&query.unwrap_or_default())?;
    let permit = shared.app.admit_export(caller.address)?;
    let pieces = shared.app.history.export(&query, caller.viewer()).await?;
    let kind = match query.format {
        ExportFormat::Ndjson => "application/x-ndjson",
        ExportFormat::Sgf => SGF,
        ExportFormat::Pgn => TEXT,
        ExportFormat::Csv => "text/csv; charset=utf-8",
    };
    streamed(kind, pieces.map_ok(|(text, _)| text), permit).await
}

/// Import games
///
/// The body is a file's bytes or a link's text, which is never fetched. A game that is refused does not stop
/// the others, and one that you have imported before is given again.
#[utoipa::path(post, path = "/import", tag = "records", security(("bearer" = [])), params(ImportQuery),
    request_body(content = String, content_type = "text/plain", description = "Any content type will do",
        example = "(;FF[4]GM[11]SZ[5];B[c3];W[b4])"),
    responses((status = OK, body = Imported, description = "What went in, and what did not")))]
pub(super) async fn import(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<ImportQuery>,
    body: Body,
) -> Result<Response, Failure> {
    let app = &shared.app;
    let permit = app.admit_import(&caller)?;
    let file = read_body(body, app.config.body_bytes as usize).await?;
    streamed("application/json", app.import(caller.player()?, &query, file).await?, permit).await
}

/// Delete a game that you have imported
#[utoipa::path(delete, path = "/games/{id}", tag = "records", security(("bearer" = [])), params(Name),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub(super) async fn delete(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(name): Path<Name>,
) -> Result<StatusCode, Failure> {
    shared.app.delete_import(caller.player()?, &name.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// An answer that keeps its permit until its last piece is written.
async fn streamed(
    kind: &'static str,
    pieces: impl Stream<Item = Result<String, Error>> + Send + 'static,
    permit: Permit<Address>,
) -> Result<Response, Failure> {
    let mut pieces = Box::pin(pieces.map_err(Refusal::from).fuse());
    // A failure before the first byte can still have a status.
    let first = pieces.try_next().await?;
    let all = stream::iter(first.map(Ok)).chain(pieces).inspect(move |_| {
        let _held = &permit;
    });
    Ok(([(CONTENT_TYPE, kind)], Body::from_stream(all)).into_response())
}
