//! Takes connections, and serves HTTP on each until it ends or becomes a WebSocket.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};

use crate::app::App;
use crate::routes;

/// For a request's head, and for an idle connection's next one.
const HEAD_PATIENCE: Duration = Duration::from_secs(75);
/// A connection that is over its address's limit gets this long to ask, and hear why not.
const REFUSAL_PATIENCE: Duration = Duration::from_secs(1);
const LARGEST_HEAD: usize = 64 * 1024;

/// It never returns.
pub(crate) async fn accept(app: Arc<App>, listener: TcpListener) {
    let router = routes::router(&app);
    let mut complained: Option<Instant> = None;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                drop(app.tasks.spawn(serve(app.clone(), router.clone(), stream, peer.ip())))
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Out of open files, most likely. Those who are connected play on, and the rest wait their turn.
            Err(error) => {
                if complained.is_none_or(|at| at.elapsed() > Duration::from_secs(10)) {
                    tracing::warn!(%error, "cannot take a connection");
                    complained = Some(Instant::now());
                }
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

async fn serve(app: Arc<App>, router: Router, stream: TcpStream, peer: IpAddr) {
    let _ = stream.set_nodelay(true);
    let place = (!app.config.trusts(peer)).then(|| app.limits.connections.take(peer.into())).transpose();
    let refusal = place.as_ref().err();
    let service = service_fn(|request| {
        let (app, router, refusal) = (app.clone(), router.clone(), refusal.cloned());
        async move { Ok::<_, Infallible>(routes::dispatch(&app, router, peer, refusal, request).await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if refusal.is_some() { REFUSAL_PATIENCE } else { HEAD_PATIENCE })
        .keep_alive(refusal.is_none())
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    if app.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
