//! Many games at once, out and in.

use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use hexhall_lobby::Importer;
use hexhall_protocol::rest::{ExportedGame, ImportError, Imported};
use hexhall_protocol::{ErrorCode, Refusal};

use super::extract::{Query, read_body};
use super::{Caller, Failure, GameQuery, Shared};

/// The answer holds every game's state, so these bound its size.
const MOST_GAMES: usize = 50_000;
const LARGEST_ANSWER: usize = 64 << 20;
const QUEUE_PATIENCE: Duration = Duration::from_secs(30);

/// Export games
///
/// Streams one game a line, newest first. A failure breaks the connection, so a cut export never looks whole.
#[utoipa::path(get, path = "/export", tag = "records", params(GameQuery),
    responses((status = OK, body = ExportedGame, content_type = "application/x-ndjson", description = "One such object a line")))]
pub(super) async fn export(
    State(app): Shared,
    caller: Caller,
    Query(query): Query<GameQuery>,
) -> Result<Response, Failure> {
    let (filter, limit) = query.filter(caller.viewer()).map_err(Failure::bad)?;
    let mut pages = Box::pin(app.archive.export(filter, limit).map_ok(|(lines, _)| lines).fuse());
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
pub(super) async fn import(State(app): Shared, caller: Caller, body: Body) -> Result<Response, Failure> {
    let owner = caller.player()?.account.id;
    app.limits.imports.spend(owner)?;
    let busy = || {
        Refusal::new(ErrorCode::RateLimited, "the server is busy with other imports; try again in a moment")
    };
    let _turn = tokio::time::timeout(QUEUE_PATIENCE, app.imports.acquire()).await.map_err(|_| busy())?;
    let file = read_body(body, app.config.body_bytes as usize).await?;
    let mut importer = Importer::open(&app.archive, file, Some(owner)).await?;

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
            errors.push(ImportError { index: read.try_into().unwrap_or(u32::MAX), message });
            break;
        }
    }
    answer.extend(br#"],"errors":"#);
    let _ = serde_json::to_writer(&mut answer, &errors);
    answer.push(b'}');
    Ok(([(CONTENT_TYPE, "application/json")], answer).into_response())
}
