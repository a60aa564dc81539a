//! The WebSocket and REST server. Internal to Hexhall: nothing here is promised to other programs.

mod accounts;
mod app;
mod config;
mod gate;
mod limits;
mod listen;
mod metrics;
mod notices;
mod peer;
mod rest;
mod routes;
mod socket;
mod threads;
mod web;

use std::sync::Arc;
use std::time::Duration;

use hexhall_store::{Error, Role, Store};
use tokio::net::TcpListener;

pub use accounts::{hash_password, new_secret};
pub use config::{Config, ConfigError, LogFormat, LogLevel};
pub use rest::{GameQuery, openapi, socket_schema};
pub use threads::game_runtime;

use app::App;
use threads::HttpThreads;

/// How long sockets and requests get to finish once the server is told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(6);

/// A server that has its database, and is ready to take connections.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    http: HttpThreads,
}

impl Server {
    /// Opens the database. `Error::Unavailable` means that trying again may help.
    pub async fn open_store(config: &Config) -> Result<Store, Error> {
        Store::open(&config.database, if config.nats.is_some() { Role::Node } else { Role::Server }).await
    }

    /// Starts the games' clocks on this runtime, to serve on `listener`.
    pub async fn start(config: Config, store: Store, listener: TcpListener) -> Result<Self, Error> {
        let failed = |error| Error::Refused(format!("cannot start serving: {error}"));
        threads::JOURNAL.get_or_init(|| store.traffic().clone());
        let http = HttpThreads::start().map_err(failed)?;
        let listener = listener.into_std().and_then(|listener| {
            let _inside = http.handle.enter();
            TcpListener::from_std(listener)
        });
        Ok(Self { listener: listener.map_err(failed)?, app: App::open(config, store).await?, http })
    }

    /// A link that lets a friend in, if the server made its own key. A key that the host chose is never shown.
    pub fn invite_link(&self) -> Option<String> {
        let key = self.app.made_key.as_ref()?;
        let address = self.listener.local_addr().ok()?;
        let base = match &self.app.config.public_url {
            Some(url) => url.to_string(),
            None if address.ip().is_unspecified() => format!("http://localhost:{}", address.port()),
            None => format!("http://{address}"),
        };
        Some(format!("{base}/#key={key}"))
    }

    /// Serves until `shutdown`, then finishes pending commits and closes every socket with 1012.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let Self { app, listener, http } = self;
        let accepting = app.stopping.clone().run_until_cancelled_owned(listen::accept(app.clone(), listener));
        app.tasks.spawn_on(accepting, &http.handle);
        tokio::select! {
            () = notices::follow(&app) => {}
            () = app.limits.forget_the_quiet() => {}
            () = shutdown => {}
        }
        app.stopping.cancel();
        app.sockets.close_all();
        app.hall.close().await;
        app.tasks.close();
        let _ = tokio::time::timeout(CLOSING_TIME, app.tasks.wait()).await;
        app.store.close().await;
    }
}
