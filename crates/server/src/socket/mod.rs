//! WebSockets: the upgrade, and then one task for each.

mod ending;
mod frames;
mod session;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{ORIGIN, SEC_WEBSOCKET_VERSION};
use axum::response::{IntoResponse, Response};
use hexhall_app::Address;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::rest::Failure;
use crate::shared::ServerState;
use frames::Frames;
use session::Session;

/// axum's own upgrade would keep HTTP's buffers for the socket's life, and cannot send a message in fragments.
pub(crate) async fn upgrade(
    State(shared): ServerState,
    Extension(address): Extension<Address>,
    mut request: Request,
) -> Result<Response, Failure> {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(error) => {
            let failure = Failure::bad(format!("this route is a WebSocket: {error}"));
            return Ok(([(SEC_WEBSOCKET_VERSION, "13")], failure).into_response());
        }
    };
    let is_browser = request.headers().contains_key(ORIGIN);
    let (permit, upgrading) = (shared.app.admit_socket(address)?, hyper::upgrade::on(&mut request));
    let (tasks, games) = (shared.tasks.clone(), shared.games.clone());
    let start = async move {
        let parts = upgrading.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        // This registers it with the runtime of the games.
        let stream = parts.io.into_inner().into_std().and_then(TcpStream::from_std).ok()?;
        // Finds a dead link even to a program that is too busy to answer pings.
        #[cfg(target_os = "linux")]
        let _ = rustix::net::sockopt::set_tcp_user_timeout(
            &stream,
            shared.app.config.heartbeat_seconds.get().saturating_mul(2000),
        );
        let frames =
            Frames::new(stream, parts.read_buf.to_vec(), shared.app.config.message_bytes as usize).await;
        Some(
            shared
                .tasks
                .spawn(Box::new(Session::new(shared.clone(), frames, address, permit, is_browser)).run()),
        )
    };
    tasks.spawn_on(start, &games);
    Ok(response)
}
