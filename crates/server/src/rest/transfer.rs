//! Many games at once, out and in.

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use hexhall_app::{GameQuery, Importer};
use hexhall_protocol::Refusal;
use hexhall_protocol::rest::{ExportedGame, ImportError, Imported};

use super::extract::{Admitted, Query, read_body};
use super::failure::Failure;
use crate::shared::ServerState;

/// The answer holds every game's state, so these bound its size.
const MOST_GAMES: usize = 50_000;
const LARGEST_ANSWER: usize = 64 << 20;

/// Export games
///
/// Streams one game a line, newest first. A failure breaks the connection, so a cut export never looks whole.
#[utoipa::path(get, path = "/export", tag = "records", params(GameQuery),
    responses((status = OK, body = ExportedGame, content_type = "application/x-ndjson", description = "One such object a line")))]
pub(super) async fn export(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<GameQuery>,
) -> Result<Response, Failure> {
    let pages = shared.app.history.export(&query, caller.viewer())?;
    let mut pages = Box::pin(pages.map_ok(|(lines, _)| lines).map_err(Refusal::from).fuse());
    // A failure before the first byte can still have a status.
    let first = pages.try_next().await?;
    Ok((
        [(CONTENT_TYPE, "application/x-ndjson")],
        Body::from_stream(stream::iter(first.map(Ok)).chain(pages)),
    )
        .into_response())
}

/// Import games
///
/// The body is a file's bytes or a link's text, which is never fetched. A game that is refused does not stop
/// the others, and one that you have imported before is given again.
#[utoipa::path(post, path = "/import", tag = "records", security(("bearer" = [])),
    request_body(content = String, content_type = "text/plain", description = "Any content type will do",
        example = "(;FF[4]GM[11]SZ[5];B[c3];W[b4])"),
    responses((status = OK, body = Imported, description = "What went in, and what did not")))]
pub(super) async fn import(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    body: Body,
) -> Result<Response, Failure> {
    let (app, login) = (&shared.app, caller.player()?);
    let _turn = app.admit_import(login).await?;
    let file = read_body(body, app.config.body_bytes as usize).await?;
    let mut importer = Importer::open(&app.history, file, Some(login.account.id)).await?;

    // Written as it comes, since the text is far smaller than the states.
    let (mut answer, mut errors, mut games) = (br#"{"games":["#.to_vec(), Vec::new(), 0);
    while let Some(step) = importer.step().await? {
        for state in &step.games {
            answer.extend((games > 0).then_some(b','));
            let _ = serde_json::to_writer(&mut answer, state);
            games += 1;
        }
        errors.extend(step.errors);
        let read = games + errors.len();
        if (read >= MOST_GAMES || answer.len() > LARGEST_ANSWER) && !importer.is_done() {
            let message = format!(
                "game {} and those after it were not read, as one import holds no more; split the file",
                read + 1
            );
            errors.push(ImportError::new(read.try_into().unwrap_or(u32::MAX), message));
            break;
        }
    }
    answer.extend(br#"],"errors":"#);
    let _ = serde_json::to_writer(&mut answer, &errors);
    answer.push(b'}');
    Ok(([(CONTENT_TYPE, "application/json")], answer).into_response())
}
