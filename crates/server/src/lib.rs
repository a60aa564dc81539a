//! HTTP and WebSockets: parse, call `hexhall_app`, answer. Internal to Hexhall: nothing here is promised to
//! other programs.

mod drain;
mod listen;
mod metrics;
mod peer;
mod preview;
mod rest;
mod routes;
mod runtimes;
mod shared;
mod socket;
mod web;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use hexhall_app::App;
use tokio::net::TcpListener;

pub use rest::{openapi, socket_schema};
pub use runtimes::game_runtime;

use runtimes::HttpRuntime;
use shared::Shared;

/// How long sockets and requests get to finish once the server is told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(6);

/// Serves until `shutdown`, then finishes pending commits, closes every socket with 1012, and closes the
/// database. Sockets run on the caller's runtime.
pub async fn serve(
    app: Arc<App>,
    listener: TcpListener,
    shutdown: impl Future<Output = ()>,
) -> io::Result<()> {
    let (http, listener, shared) =
        (HttpRuntime::start()?, listener.into_std()?, Arc::new(Shared::new(app.clone())));
    let listener = {
        let _inside = http.handle().enter();
        TcpListener::from_std(listener)?
    };
    let accepting = tokio_util::task::AbortOnDropHandle::new(
        http.handle().spawn(listen::accept(shared.clone(), listener)),
    );
    app.supervisor.supervise("accepting connections", async { _ = accepting.await });
    shutdown.await;
    shared.stopping.cancel();
    app.stop().await;
    shared.tasks.close();
    let _ = tokio::time::timeout(CLOSING_TIME, shared.tasks.wait()).await;
    app.store.close().await;
    Ok(())
}
