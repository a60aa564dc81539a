//! Tournaments. Each request that changes one answers with it.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use hexhall_app::{App, Caller, OrganiserAct, TournamentQuery};
use hexhall_protocol::Uuid;
use hexhall_protocol::tournament::{Correction, NewEntrant, NewTournament, Tournament, TournamentPage};

use super::extract::{Admitted, Json, LoggedIn, Path, Query};
use super::failure::Failure;
use super::{Answer, cacheable, json_bytes};
use crate::shared::ServerState;

async fn answer(app: &App, id: Uuid) -> Result<Response, Failure> {
    Ok(json_bytes(app.tournament_json(id).await?.to_vec()))
}

async fn organise(app: &App, caller: &Caller, id: Uuid, act: OrganiserAct) -> Result<Response, Failure> {
    app.organise(id, &caller.player()?.account, act).await?;
    answer(app, id).await
}

/// List tournaments
///
/// Newest first. Unlisted ones are listed only for their organisers and entrants.
#[utoipa::path(get, path = "/tournaments", tag = "tournaments", params(TournamentQuery), responses((status = OK, body = TournamentPage, description = "A page")))]
pub(super) async fn list(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<TournamentQuery>,
) -> Answer<TournamentPage> {
    Ok(axum::Json(shared.app.list_tournaments(&query, caller.viewer()).await?))
}

/// A tournament's standings and games
#[utoipa::path(get, path = "/tournaments/{id}", tag = "tournaments",
    responses((status = OK, body = Tournament, description = "The tournament"), (status = NOT_MODIFIED, description = "`If-None-Match` has its ETag")))]
pub(super) async fn tournament(
    State(shared): ServerState,
    _: Admitted,
    Path(id): Path<Uuid>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    Ok(cacheable(&headers, "application/json", shared.app.tournament_json(id).await?.to_vec().into())
        .into_response())
}

/// The standings as CSV
///
/// `GET /export` with `tournament` gives the games, as SGF, PGN or CSV.
#[utoipa::path(get, path = "/tournaments/{id}/csv", tag = "tournaments", responses((status = OK, body = String, content_type = "text/csv", description = "A row for each entrant")))]
pub(super) async fn csv(
    State(shared): ServerState,
    _: Admitted,
    Path(id): Path<Uuid>,
) -> Result<Response, Failure> {
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"standings.csv\""),
    ];
    Ok((headers, shared.app.tournament_csv(id).await?).into_response())
}

/// Create a tournament
///
/// It needs a registered player, who is its organiser.
#[utoipa::path(post, path = "/tournaments", tag = "tournaments", security(("bearer" = [])), request_body = NewTournament,
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn create(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(new): Json<NewTournament>,
) -> Result<Response, Failure> {
    answer(&shared.app, shared.app.create_tournament(&caller.player()?.account, new).await?).await
}

/// Enter
///
/// Entering again checks you in, or brings you back after a withdrawal. The organiser can enter a `bot`.
#[utoipa::path(post, path = "/tournaments/{id}/players", tag = "tournaments", security(("bearer" = [])), request_body = Option<NewEntrant>,
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn enter(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
    Json(new): Json<NewEntrant>,
) -> Result<Response, Failure> {
    if let Some(level) = new.bot {
        return organise(&shared.app, &caller, id, OrganiserAct::AddBot(level)).await;
    }
    shared.app.enter_tournament(id, &caller.player()?.account).await?;
    answer(&shared.app, id).await
}

/// Withdraw, or remove a player
///
/// Your own running games go on. A player whom the organiser removes resigns theirs, and cannot come back.
#[utoipa::path(delete, path = "/tournaments/{id}/players/{player}", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn withdraw(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path((id, player)): Path<(Uuid, String)>,
) -> Result<Response, Failure> {
    shared.app.leave_tournament(id, &caller.player()?.account, &player).await?;
    answer(&shared.app, id).await
}

/// Start a tournament now
#[utoipa::path(post, path = "/tournaments/{id}/start", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn start(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Start).await
}

/// Hold back the next pairings
///
/// Games that are paired already go on.
#[utoipa::path(post, path = "/tournaments/{id}/pause", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn pause(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Pause).await
}

/// End a pause
#[utoipa::path(post, path = "/tournaments/{id}/resume", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn resume(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Resume).await
}

/// Cancel a tournament
///
/// Its running games are called off.
#[utoipa::path(post, path = "/tournaments/{id}/cancel", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn cancel(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Cancel).await
}

/// Correct a result
///
/// It changes the standings, but neither the game's own record nor any rating.
#[utoipa::path(put, path = "/tournaments/{id}/games/{game}/result", tag = "tournaments", security(("bearer" = [])), request_body = Correction,
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn correct(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path((id, game)): Path<(Uuid, Uuid)>,
    Json(new): Json<Correction>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Correct(game, new.ranks)).await
}

/// Have a game played again
///
/// If it is still running, it is called off.
#[utoipa::path(post, path = "/tournaments/{id}/games/{game}/replay", tag = "tournaments", security(("bearer" = [])),
    responses((status = OK, body = Tournament, description = "The tournament")))]
pub(super) async fn replay(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path((id, game)): Path<(Uuid, Uuid)>,
) -> Result<Response, Failure> {
    organise(&shared.app, &caller, id, OrganiserAct::Replay(game)).await
}
