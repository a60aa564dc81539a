//! Players: becoming one, logging in and out, and how each has done.

use axum::extract::State;
use axum::http::StatusCode;
use hexhall_protocol::rest::{Leaderboard, Login, NewPlayer, PasswordChange, Profile, Score, Session};
use hexhall_protocol::{ErrorCode, Kind, Refusal};
use hexhall_store::{Account, Who};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Json, Path, Query};
use super::{Caller, Failure, Shared};
use crate::app::App;

const USUAL_STANDINGS: u32 = 100;
const MOST_STANDINGS: u32 = 1_000;

/// Become a guest, or register
///
/// With a `password` the name is registered. Sent with a guest's token, that guest is registered, and keeps
/// their id, token and games.
#[utoipa::path(post, path = "/players", tag = "players", request_body = NewPlayer, responses((status = OK, body = Session, description = "The player")))]
pub(super) async fn add_player(
    State(app): Shared,
    caller: Caller,
    Json(new): Json<NewPlayer>,
) -> Result<axum::Json<Session>, Failure> {
    Ok(axum::Json(match new.password {
        Some(password) => app.register(&new.name, password, caller.login, caller.address).await?,
        None => app.add_guest(&new.name, caller.address).await?,
    }))
}

/// Log in
#[utoipa::path(post, path = "/tokens", tag = "players", request_body = Login, responses((status = OK, body = Session, description = "A new token")))]
pub(super) async fn log_in(
    State(app): Shared,
    caller: Caller,
    Json(login): Json<Login>,
) -> Result<axum::Json<Session>, Failure> {
    Ok(axum::Json(app.log_in(&login.name, login.password, caller.address).await?))
}

/// Log out
///
/// The token stops working, and its sockets close.
#[utoipa::path(delete, path = "/tokens/current", tag = "players", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn log_out(State(app): Shared, caller: Caller) -> Result<StatusCode, Failure> {
    app.log_out(caller.player()?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Change your password
///
/// Your other tokens stop working.
#[utoipa::path(put, path = "/password", tag = "players", security(("bearer" = [])), request_body = PasswordChange, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn change_password(
    State(app): Shared,
    caller: Caller,
    Json(change): Json<PasswordChange>,
) -> Result<StatusCode, Failure> {
    app.change_password(caller.player()?, change.password, change.new_password, caller.address).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn account(app: &App, text: &str) -> Result<Account, Failure> {
    let account = app.store.account(&Who::from(text)).await?;
    Ok(account.ok_or_else(|| {
        Refusal::new(ErrorCode::NotFound, "there is no player with that id or registered name")
    })?)
}

/// A player's record and ratings
#[utoipa::path(get, path = "/players/{player}", tag = "players", params(("player" = String, Path, description = "An id or a registered name")),
    responses((status = OK, body = Profile, description = "The profile")))]
pub(super) async fn profile(
    State(app): Shared,
    caller: Caller,
    Path(player): Path<String>,
) -> Result<axum::Json<Profile>, Failure> {
    let Account { id, player, created_at, .. } = account(&app, &player).await?;
    let (record, ratings) = (app.store.record(id, caller.viewer()).await?, app.store.ratings(id).await?);
    Ok(axum::Json(Profile { player, created_at, record, ratings }))
}

/// Head-to-head
///
/// How `player` has ranked against `opponent`. `GET /games` with both as filters lists the games.
#[utoipa::path(get, path = "/players/{player}/versus/{opponent}", tag = "players",
    params(("player" = String, Path, description = "An id or a registered name"), ("opponent" = String, Path, description = "An id or a registered name")),
    responses((status = OK, body = Score, description = "From `player`'s side")))]
pub(super) async fn versus(
    State(app): Shared,
    caller: Caller,
    Path((player, opponent)): Path<(String, String)>,
) -> Result<axum::Json<Score>, Failure> {
    let (player, opponent) = (account(&app, &player).await?, account(&app, &opponent).await?);
    Ok(axum::Json(app.store.versus(player.id, opponent.id, caller.viewer()).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Standings {
    /// Hex unless told.
    kind: Option<Kind>,
    /// 100 unless told, and never over 1000.
    #[param(maximum = 4294967295u32)]
    limit: Option<u32>,
}

/// The highest rated players
#[utoipa::path(get, path = "/leaderboard", tag = "players", params(Standings), responses((status = OK, body = Leaderboard, description = "Highest first")))]
pub(super) async fn leaderboard(
    State(app): Shared,
    _: Caller,
    Query(query): Query<Standings>,
) -> Result<axum::Json<Leaderboard>, Failure> {
    let (kind, limit) =
        (query.kind.unwrap_or(Kind::Hex), query.limit.unwrap_or(USUAL_STANDINGS).min(MOST_STANDINGS));
    Ok(axum::Json(Leaderboard { kind, players: app.store.leaderboard(kind, limit).await? }))
}
