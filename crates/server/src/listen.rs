//! Takes connections, and serves HTTP on each until it ends or becomes a WebSocket.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tower::ServiceExt;

use crate::drain::DrainedBody;
use crate::peer::Peer;
use crate::routes;
use crate::shared::Shared;

/// For a request's head, and for an idle connection's next one. A proxy must be the first to close an idle
/// connection, and Caddy keeps them for two minutes.
const HEAD_TIMEOUT: Duration = Duration::from_secs(130);
/// A connection that is over its address's limit gets this long to ask, and hear why not.
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);
const LARGEST_HEAD: usize = 64 * 1024;

/// It never returns.
pub(crate) async fn accept(shared: Arc<Shared>, listener: TcpListener) {
    let router = routes::router(&shared);
    let mut last_warning: Option<Instant> = None;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                drop(shared.tasks.spawn(serve(shared.clone(), router.clone(), stream, peer.ip())))
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Out of open files, most likely. Those who are connected play on, and the rest wait their turn.
            Err(error) => {
                if last_warning.is_none_or(|at| at.elapsed() > Duration::from_secs(10)) {
                    tracing::warn!(%error, "cannot take a connection");
                    last_warning = Some(Instant::now());
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

async fn serve(shared: Arc<Shared>, router: Router, stream: TcpStream, ip: IpAddr) {
    let _ = stream.set_nodelay(true);
    // Closes a connection whose answer is not being read.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(
        &stream,
        shared.app.config.heartbeat_seconds.get().saturating_mul(3000),
    );
    let permit = (!shared.app.config.trusts(ip)).then(|| shared.app.admit_connection(ip.into())).transpose();
    let refusal = permit.as_ref().err();
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(Peer { ip, refusal: refusal.cloned() });
        router.clone().oneshot(request.map(|body| DrainedBody(Body::new(body))))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if refusal.is_some() { REFUSAL_TIMEOUT } else { HEAD_TIMEOUT })
        .keep_alive(refusal.is_none())
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    if shared.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
