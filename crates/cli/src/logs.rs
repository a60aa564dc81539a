//! The server's log, on standard error.

use std::io::IsTerminal;

use hexhall_app::{Config, LogFormat, LogLevel};
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::layer;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

pub fn start(config: &Config) {
    let level = match config.log_level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    // Libraries would log frames and statements at lower levels, and those hold tokens.
    let filter = Targets::new().with_default(level.min(Level::WARN)).with_target("hexhall", level);
    // The one quotes lines of `.pgpass`. The other repeats every second what `cannot use NATS` says once a minute.
    let filter = filter
        .with_target("sqlx_postgres::options", LevelFilter::OFF)
        .with_target("async_nats", LevelFilter::OFF);
    let logs = tracing_subscriber::registry().with(filter);
    // A log that cannot be written, as on a full disk, must not stop the games.
    let layer = layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
    match config.log_format {
        LogFormat::Text => logs
            .with(layer.with_ansi(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()))
            .init(),
        LogFormat::Json => logs.with(layer.json().flatten_event(true)).init(),
    }
}
