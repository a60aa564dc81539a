//! A member's own affairs: who they are, their games to come, their notices, and whom they block.

use axum::extract::State;
use axum::http::StatusCode;
use hexhall_app::{Format, MemberQuery};
use hexhall_protocol::club::{Me, MemberPage, NewReport, PlayerList, PushSubscription, ReadUpTo, SeekList};
use hexhall_protocol::{Inbox, NewGame};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Admitted, Json, LoggedIn, Path, Query};
use super::failure::Failure;
use super::{Answer, Done, json_bytes};
use crate::shared::ServerState;

/// Create a game
///
/// It takes the options of the socket's `create`. With `players`, you need not play in it.
#[utoipa::path(post, path = "/games", tag = "games", security(("bearer" = [])), request_body = NewGame,
    responses((status = OK, body = hexhall_protocol::State, description = "The game")))]
pub(super) async fn create_game(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(new): Json<NewGame>,
) -> Result<axum::response::Response, Failure> {
    let login = caller.player()?;
    let game = shared.app.create_game(&new, &login.player(), login.account.muted, Ok(())).await?;
    Ok(json_bytes(shared.app.history.game(&game.to_string(), Format::State(None)).await?.bytes))
}

/// The terms that players are seeking
#[utoipa::path(get, path = "/seeks", tag = "games", responses((status = OK, body = SeekList, description = "Most sought first")))]
pub(super) async fn seeks(State(shared): ServerState, _: Admitted) -> Answer<SeekList> {
    Ok(axum::Json(shared.app.seeks().await?))
}

/// Who you are
#[utoipa::path(get, path = "/me", tag = "players", security(("bearer" = [])), responses((status = OK, body = Me, description = "With your open invitations")))]
pub(super) async fn me(State(shared): ServerState, LoggedIn(caller): LoggedIn) -> Answer<Me> {
    Ok(axum::Json(shared.app.me(&caller.player()?.account).await?))
}

/// List players
///
/// The registered ones, newest first. Moderators also find guests and the banned.
#[utoipa::path(get, path = "/players", tag = "players", params(MemberQuery), responses((status = OK, body = MemberPage, description = "A page")))]
pub(super) async fn members(
    State(shared): ServerState,
    Admitted(caller): Admitted,
    Query(query): Query<MemberQuery>,
) -> Answer<MemberPage> {
    Ok(axum::Json(shared.app.members(&query, &caller).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct After {
    /// Only the notices with a greater `n`.
    after: Option<u64>,
}

/// Your notices
///
/// The last 500 are kept.
#[utoipa::path(get, path = "/inbox", tag = "notices", security(("bearer" = [])), params(After), responses((status = OK, body = Inbox, description = "Oldest first")))]
pub(super) async fn inbox(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Query(query): Query<After>,
) -> Answer<Inbox> {
    Ok(axum::Json(shared.app.inboxes.read(caller.player()?.account.id, query.after.unwrap_or(0)).await?))
}

/// Mark notices as read
#[utoipa::path(post, path = "/inbox/read", tag = "notices", security(("bearer" = [])), request_body = ReadUpTo, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn mark_read(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(read): Json<ReadUpTo>,
) -> Done {
    shared.app.inboxes.mark_read(caller.player()?.account.id, read.n).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Subscribe a browser to Web Push
///
/// It lasts as long as the token. Each message is a notice without its `n`.
#[utoipa::path(post, path = "/push", tag = "notices", security(("bearer" = [])), request_body = PushSubscription, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn subscribe(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(new): Json<PushSubscription>,
) -> Done {
    shared.app.subscribe_to_push(caller.player()?, new).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End a subscription to Web Push
#[utoipa::path(delete, path = "/push", tag = "notices", security(("bearer" = [])), request_body = Option<PushSubscription>, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn unsubscribe(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(old): Json<PushSubscription>,
) -> Done {
    shared.app.unsubscribe_from_push(caller.player()?, old.endpoint.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The players whom you block
#[utoipa::path(get, path = "/blocks", tag = "players", security(("bearer" = [])), responses((status = OK, body = PlayerList, description = "By name")))]
pub(super) async fn blocks(State(shared): ServerState, LoggedIn(caller): LoggedIn) -> Answer<PlayerList> {
    Ok(axum::Json(shared.app.blocked(caller.player()?.account.id).await?))
}

/// Block a player
///
/// They can no longer invite you, sit in a game that you create, or be paired with you by a seek.
#[utoipa::path(put, path = "/blocks/{player}", tag = "players", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn block(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.set_blocked(caller.player()?.account.id, &player, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a block
#[utoipa::path(delete, path = "/blocks/{player}", tag = "players", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn unblock(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.set_blocked(caller.player()?.account.id, &player, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Report a player to the moderators
#[utoipa::path(post, path = "/reports", tag = "moderation", security(("bearer" = [])), request_body = NewReport, responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn report(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(new): Json<NewReport>,
) -> Done {
    shared.app.report(caller.player()?.account.id, new).await?;
    Ok(StatusCode::NO_CONTENT)
}
