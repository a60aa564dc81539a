//! `hexhall serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use anyhow::Context;
use backon::{ConstantBuilder, Retryable};
use hexhall_app::{App, Config, WallClock};
use hexhall_store::{OpenError, Store};
use tokio::net::{TcpListener, TcpSocket};

use crate::logs;
use crate::settings::Settings;

/// Everyone reconnects at once after a restart.
const BACKLOG: u32 = 4096;

#[derive(clap::Args)]
#[group(id = "serving")]
pub struct Args {
    /// The address and port to listen on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    bind: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Make the server private, for those who have this key
    #[arg(long, value_name = "KEY")]
    access_key: Option<String>,
    /// Be one node of several, which share Postgres and this NATS server
    #[arg(long, value_name = "URL")]
    nats: Option<String>,
    /// Lift rate and count limits, for benchmarks
    #[arg(long)]
    unlimited: bool,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let mut config = args.settings.load(&[
        ("bind", args.bind.as_deref()),
        ("access_key", args.access_key.as_deref()),
        ("nats", args.nats.as_deref()),
        ("unlimited", args.unlimited.then_some("true")),
    ])?;
    // As from an unset shell variable. Starting would leave open a server that was meant to be private.
    anyhow::ensure!(
        args.access_key.is_none() || config.access_key.is_some(),
        "`access_key` (from --access-key) is empty"
    );
    logs::start(&config);
    let open_files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(0);
    let mut stop = pin!(stop_signal()?);
    let store = tokio::select! {
        store = wait_for_store(&config) => store?,
        () = &mut stop => return Ok(()),
    };
    let listener =
        listen(config.bind).with_context(|| format!("cannot listen on {} (`bind`)", config.bind))?;
    let address = listener.local_addr()?;
    config.bind = address;
    let (node, database) = (config.nats.is_some(), store.describe());
    let app = App::start(config, store, WallClock::default()).await?;
    let private = app.is_private();
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %address, ?database, private, node, open_files, "serving");
    if private {
        tracing::info!("this server is private; `hexhall invite` shows the link for your friends");
    }
    let _ = writeln!(std::io::stdout(), "listening on http://{address}");
    hexhall_server::serve(app, listener, stop).await.context("cannot start serving")?;
    tracing::info!("stopped");
    Ok(())
}

async fn wait_for_store(config: &Config) -> Result<Store, OpenError> {
    let mut attempts = 0u64;
    let warn = |error: &OpenError, _| {
        if attempts.is_multiple_of(20) {
            tracing::warn!(error = ?error.to_string(), "waiting for the database");
        }
        attempts += 1;
    };
    let twice_a_second = ConstantBuilder::new().with_delay(Duration::from_millis(500)).without_max_times();
    (|| App::open_store(config))
        .retry(twice_a_second)
        .sleep(tokio::time::sleep)
        .when(OpenError::is_temporary)
        .notify(warn)
        .await
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // With a handler, a file that reaches its size limit fails the write instead of killing the server.
    const SIGXFSZ: i32 = 25;
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
