//! WebSockets: the upgrade, and then one task for each.

mod outbox;
mod registry;
mod requests;
mod session;
mod wire;

use std::sync::Arc;

use axum::body::Body;
use axum::http::Request;
use axum::response::Response;
use hexhall_protocol::{ErrorCode, Refusal};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

pub(crate) use registry::Registry;

use crate::app::App;
use crate::peer::Address;
use session::Session;

pub(crate) fn upgrade(
    app: &Arc<App>,
    address: Address,
    mut request: Request<Body>,
) -> Result<Response, Refusal> {
    let response = create_response_with_body(&request, Body::empty).map_err(|error| {
        Refusal::new(ErrorCode::BadRequest, format!("this route is a WebSocket: {error}"))
    })?;
    let place = app.limits.sockets.take(address)?;
    let (upgrading, app) = (hyper::upgrade::on(&mut request), app.clone());
    app.tasks.clone().spawn(async move {
        // The bare stream is taken out, so that none of HTTP's buffers outlive the handshake.
        let Some(parts) =
            upgrading.await.ok().and_then(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>().ok())
        else {
            return;
        };
        let (stream, already_read) = (parts.io.into_inner().into_std(), parts.read_buf.to_vec());
        let shared = app.clone();
        let adopt = async move {
            let Ok(stream) = stream.and_then(TcpStream::from_std) else { return };
            app.tasks.spawn(Box::new(Session::new(app.clone(), stream, already_read, address, place)).run());
        };
        shared.tasks.spawn_on(adopt, &shared.games);
    });
    Ok(response)
}
