//! The routes for moderators and admins.

use axum::extract::State;
use axum::http::StatusCode;
use hexhall_app::Paging;
use hexhall_protocol::Uuid;
use hexhall_protocol::club::{
    LogPage, NewRole, NewWebhook, PlayerList, ReportPage, SecretLink, Webhook, WebhookList,
};

use super::extract::{Json, LoggedIn, Path, Query};
use super::{Answer, Done};
use crate::shared::ServerState;

/// Mute a player
///
/// Their chat is refused, and so are the labels of games and the names of tournaments.
#[utoipa::path(put, path = "/players/{player}/mute", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn mute(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_muted(&player, true).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a mute
#[utoipa::path(delete, path = "/players/{player}/mute", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn unmute(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_muted(&player, false).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Ban a player
///
/// Their sockets close, and their tokens and logins are refused.
#[utoipa::path(put, path = "/players/{player}/ban", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn ban(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_banned(&player, true).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a ban
#[utoipa::path(delete, path = "/players/{player}/ban", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn unban(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_banned(&player, false).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give a role
///
/// For admins.
#[utoipa::path(put, path = "/players/{player}/role", tag = "moderation", security(("bearer" = [])), request_body = NewRole,
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn grant(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
    Json(new): Json<NewRole>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_role(&player, Some(new.role)).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a role away
///
/// For admins. Only the host can take another admin's.
#[utoipa::path(delete, path = "/players/{player}/role", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn revoke(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.set_role(&player, None).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Erase a player
///
/// For admins. Their name, login and chat go for good, and their games stay.
#[utoipa::path(delete, path = "/players/{player}", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn erase(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.erase(&player).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Make a link that sets a player's password
///
/// It works once, within a day.
#[utoipa::path(post, path = "/players/{player}/password-reset", tag = "moderation", security(("bearer" = [])),
    responses((status = OK, body = SecretLink, description = "The link")))]
pub(super) async fn reset_link(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(player): Path<String>,
) -> Answer<SecretLink> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.reset_link(&player).await).await?))
}

/// Who watches a game
#[utoipa::path(get, path = "/games/{id}/watchers", tag = "moderation", security(("bearer" = [])),
    responses((status = OK, body = PlayerList, description = "Those who have said hello")))]
pub(super) async fn watchers(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<String>,
) -> Answer<PlayerList> {
    Ok(axum::Json(shared.app.watchers(&caller, &id).await?))
}

/// Call a game off
#[utoipa::path(post, path = "/games/{id}/abort", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn call_off(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<String>,
) -> Done {
    shared.app.call_off(&caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a chat line
#[utoipa::path(delete, path = "/games/{id}/chat/{line}", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn delete_chat(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path((id, line)): Path<(String, u32)>,
) -> Done {
    shared.app.delete_chat(&caller, &id, line).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The open reports
#[utoipa::path(get, path = "/reports", tag = "moderation", security(("bearer" = [])), params(Paging),
    responses((status = OK, body = ReportPage, description = "A page")))]
pub(super) async fn reports(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Query(paging): Query<Paging>,
) -> Answer<ReportPage> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.reports(&paging).await).await?))
}

/// Close a report
#[utoipa::path(delete, path = "/reports/{id}", tag = "moderation", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn close_report(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.close_report(id).await).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Who did what
#[utoipa::path(get, path = "/moderation-log", tag = "moderation", security(("bearer" = [])), params(Paging),
    responses((status = OK, body = LogPage, description = "A page")))]
pub(super) async fn log(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Query(paging): Query<Paging>,
) -> Answer<LogPage> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.read_log(&paging).await).await?))
}

/// The access key, and the invite link
///
/// For admins.
#[utoipa::path(get, path = "/access-key", tag = "moderation", security(("bearer" = [])),
    responses((status = OK, body = SecretLink, description = "The link")))]
pub(super) async fn access_key(State(shared): ServerState, LoggedIn(caller): LoggedIn) -> Answer<SecretLink> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.invite_link().await).await?))
}

/// Replace the access key
///
/// For admins. Old links stop working, and players who are in stay in.
#[utoipa::path(post, path = "/access-key", tag = "moderation", security(("bearer" = [])),
    responses((status = OK, body = SecretLink, description = "The new link")))]
pub(super) async fn replace_key(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
) -> Answer<SecretLink> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.replace_key().await).await?))
}

/// List webhooks
///
/// For admins.
#[utoipa::path(get, path = "/webhooks", tag = "webhooks", security(("bearer" = [])),
    responses((status = OK, body = WebhookList, description = "All of them")))]
pub(super) async fn webhooks(State(shared): ServerState, LoggedIn(caller): LoggedIn) -> Answer<WebhookList> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.webhooks().await).await?))
}

/// Add a webhook
///
/// For admins.
#[utoipa::path(post, path = "/webhooks", tag = "webhooks", security(("bearer" = [])), request_body = NewWebhook,
    responses((status = OK, body = Webhook, description = "With its secret")))]
pub(super) async fn add_webhook(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Json(new): Json<NewWebhook>,
) -> Answer<Webhook> {
    Ok(axum::Json(shared.app.moderate(&caller, async |by| by.add_webhook(new).await).await?))
}

/// Remove a webhook
///
/// For admins.
#[utoipa::path(delete, path = "/webhooks/{id}", tag = "webhooks", security(("bearer" = [])),
    responses((status = NO_CONTENT, description = "Done")))]
pub(super) async fn remove_webhook(
    State(shared): ServerState,
    LoggedIn(caller): LoggedIn,
    Path(id): Path<Uuid>,
) -> Done {
    shared.app.moderate(&caller, async |by| by.remove_webhook(id).await).await?;
    Ok(StatusCode::NO_CONTENT)
}
