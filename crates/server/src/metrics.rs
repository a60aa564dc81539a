//! What `/metrics` reports.

use std::sync::atomic::{AtomicU64, Ordering};

use hexhall_protocol::ErrorCode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

use crate::app::App;

type Labelled = Family<[(&'static str, String); 1], Counter>;

#[derive(Default)]
pub(crate) struct Metrics {
    refusals: Labelled,
    closes: Labelled,
    pub messages: Counter,
    pub requests: Counter,
}

impl Metrics {
    pub fn refused(&self, code: ErrorCode) {
        let code = serde_json::to_value(code).ok().and_then(|code| code.as_str().map(String::from));
        self.refusals.get_or_create(&[("code", code.unwrap_or_default())]).inc();
    }

    pub fn closed(&self, reason: &str) {
        self.closes.get_or_create(&[("reason", reason.into())]).inc();
    }
}

pub(crate) fn render(app: &App) -> String {
    let (metrics, census, traffic) = (&app.metrics, app.hall.census(), app.store.traffic());
    let gauge = |number: usize| ConstGauge::new(i64::try_from(number).unwrap_or(i64::MAX));
    let count = |counter: &AtomicU64| ConstCounter::new(counter.load(Ordering::Relaxed));
    let mut registry = Registry::with_prefix("hexhall");
    registry.register("ready", "Whether the database takes writes", gauge(app.hall.is_ready().into()));
    registry.register("sockets", "Open WebSockets", gauge(app.sockets.len()));
    registry.register("rooms", "Games in memory", gauge(census.rooms));
    registry.register("moves", "Moves committed", ConstCounter::new(census.moves));
    registry.register("messages", "WebSocket messages received", metrics.messages.clone());
    registry.register("requests", "HTTP requests received", metrics.requests.clone());
    registry.register("refusals", "Refused messages and requests", metrics.refusals.clone());
    registry.register("sockets_closed", "WebSockets that have closed", metrics.closes.clone());
    registry.register("commits", "Transactions of the journal", count(&traffic.commits));
    registry.register("writes", "Commands in those transactions", count(&traffic.writes));
    registry.register(
        "conflicts",
        "Writes that lost to another writer, or to a taken name",
        count(&traffic.conflicts),
    );
    registry.register("commit_failures", "Transactions that failed", count(&traffic.failures));
    let seconds = traffic.microseconds.load(Ordering::Relaxed) as f64 / 1e6;
    registry.register("commit_seconds", "Time spent committing", ConstCounter::new(seconds));
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
    text
}
