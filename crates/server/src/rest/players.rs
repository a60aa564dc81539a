//! Players: becoming one, logging in and out, and how each has done.

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use hexhall_app::{Address, LeaderboardQuery};
use hexhall_protocol::club::PasswordReset;
use hexhall_protocol::rest::{Leaderboard, Login, NewPlayer, PasswordChange, Profile, Score, Session};

use super::extract::{Admitted, Json, Path, Query};
use super::failure::Failure;
use crate::shared::ServerState;

/// Become a guest, or register
///
/// With a `password` the name is registered. Sent with a guest's token, that guest is registered, and keeps
/// their id, token and games.
#[utoipa::path(post, path = "/players", tag = "players", request_body = NewPlayer, responses((status = OK, body = Session, description = "The player")))]
pub(super) async fn add_player(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Json(new): Json<NewPlayer>,
) -> Result<axum::Json<Session>, Failure> {
    Ok(axum::Json(shared.app.accounts.add_player(new, caller).await?))
}

/// Log in
///
/// On a private server too, this needs no access key.
#[utoipa::path(post, path = "/tokens", tag = "players", request_body = Login, responses((status = OK, body = Session, description = "A new token")))]
pub(super) async fn log_in(
    State(shared): ServerState,
    Extension(address): Extension<Address>,
    Json(login): Json<Login>,
) -> Result<axum::Json<Session>, Failure> {
    Ok(axum::Json(shared.app.accounts.log_in(&login.name, login.password, address).await?))
}

/// Log out
///
/// The token stops working, and its sockets close.
#[utoipa::path(delete, path = "/tokens/current", tag = "players", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn log_out(
    State(shared): ServerState,
    Admitted(caller): Admitted,
) -> Result<StatusCode, Failure> {
    shared.app.accounts.log_out(caller.player()?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Change your password
///
/// Your other tokens stop working.
#[utoipa::path(put, path = "/password", tag = "players", security(("bearer" = [])), request_body = PasswordChange, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn change_password(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Json(change): Json<PasswordChange>,
) -> Result<StatusCode, Failure> {
    shared.app.accounts.change_password(&caller, change.password, change.new_password).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Set a password with a moderator's link
///
/// Your other tokens stop working. On a private server too, this needs no access key.
#[utoipa::path(post, path = "/password-reset", tag = "players", request_body = PasswordReset, responses((status = OK, body = Session, description = "A new token")))]
pub(super) async fn reset_password(
    State(shared): ServerState,
    Extension(address): Extension<Address>,
    Json(reset): Json<PasswordReset>,
) -> Result<axum::Json<Session>, Failure> {
    Ok(axum::Json(shared.app.accounts.reset_password(reset, address).await?))
}

/// A player's record and ratings
#[utoipa::path(get, path = "/players/{player}", tag = "players", params(("player" = String, Path, description = "An id or a registered name")),
    responses((status = OK, body = Profile, description = "The profile")))]
pub(super) async fn profile(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path(player): Path<String>,
) -> Result<axum::Json<Profile>, Failure> {
    let mut profile = shared.app.history.profile(&player, caller.viewer()).await?;
    profile.online = shared.app.is_online(profile.player.id.unwrap_or_default()).await?;
    Ok(axum::Json(profile))
}

/// Head-to-head
///
/// How `player` has ranked against `opponent`. `GET /games` with both as filters lists the games.
#[utoipa::path(get, path = "/players/{player}/versus/{opponent}", tag = "players",
    params(("player" = String, Path, description = "An id or a registered name"), ("opponent" = String, Path, description = "An id or a registered name")),
    responses((status = OK, body = Score, description = "From `player`'s side")))]
pub(super) async fn versus(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Path((player, opponent)): Path<(String, String)>,
) -> Result<axum::Json<Score>, Failure> {
    Ok(axum::Json(shared.app.history.versus(&player, &opponent, caller.viewer()).await?))
}

/// The highest rated players
#[utoipa::path(get, path = "/leaderboard", tag = "players", params(LeaderboardQuery), responses((status = OK, body = Leaderboard, description = "Highest first")))]
pub(super) async fn leaderboard(
    State(shared): ServerState,
    _: Admitted,
    Query(query): Query<LeaderboardQuery>,
) -> Result<axum::Json<Leaderboard>, Failure> {
    Ok(axum::Json(shared.app.history.leaderboard(&query).await?))
}
