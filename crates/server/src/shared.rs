//! What every connection of the server shares.

use std::sync::Arc;

use hexhall_app::App;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::metrics::Metrics;

/// How a handler asks for it.
pub(crate) type ServerState = axum::extract::State<Arc<Shared>>;

pub(crate) struct Shared {
    pub app: Arc<App>,
    pub metrics: Metrics,
    /// The runtime of the sockets and the rooms.
    pub games: Handle,
    /// The connections that a shutdown waits for.
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
}

impl Shared {
    pub fn new(app: Arc<App>) -> Self {
        Self {
            app,
            metrics: Metrics::default(),
            games: Handle::current(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }
    }
}
