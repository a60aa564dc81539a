//! What `/metrics` reports.

use std::sync::atomic::{AtomicU64, Ordering};

use hexhall_app::App;
use hexhall_protocol::ErrorCode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

type Labelled = Family<[(&'static str, &'static str); 1], Counter>;

#[derive(Default)]
pub(crate) struct Metrics {
    refusals: Labelled,
    closes: Labelled,
    pub messages: Counter,
    pub requests: Counter,
}

impl Metrics {
    pub fn refused(&self, code: ErrorCode) {
        self.refusals.get_or_create(&[("code", code.into())]).inc();
    }

    pub fn has_met_damage(&self) -> bool {
        self.refusals.get(&[("code", ErrorCode::Damaged.into())]).is_some()
    }

    pub fn closed(&self, reason: &'static str) {
        self.closes.get_or_create(&[("reason", reason)]).inc();
    }

    pub fn render(&self, app: &App) -> String {
        let stats = app.store.commit_stats();
        let gauge = |number: usize| ConstGauge::new(i64::try_from(number).unwrap_or(i64::MAX));
        let count = |counter: &AtomicU64| ConstCounter::new(counter.load(Ordering::Relaxed));
        let mut registry = Registry::with_prefix("hexhall");
        registry.register(
            "ready",
            "Whether the server can take moves",
            gauge(app.check_ready().is_ok().into()),
        );
        registry.register("sockets", "Open WebSockets", gauge(app.sockets.count()));
        registry.register("rooms", "Games in memory", gauge(app.rooms.in_memory()));
        registry.register("moves", "Moves committed", ConstCounter::new(app.rooms.moves_committed()));
        registry.register("messages", "WebSocket messages received", self.messages.clone());
        registry.register("requests", "HTTP requests received", self.requests.clone());
        registry.register("refusals", "Refused messages and requests", self.refusals.clone());
        registry.register("sockets_closed", "WebSockets that have closed", self.closes.clone());
        registry.register("commits", "Transactions of the journal", count(&stats.transactions));
        registry.register("writes", "Commands in those transactions", count(&stats.writes));
        registry.register(
            "conflicts",
            "Writes that lost to another writer, or to a taken name",
            count(&stats.conflicts),
        );
        registry.register("commit_failures", "Transactions that failed", count(&stats.failures));
        let seconds = stats.microseconds.load(Ordering::Relaxed) as f64 / 1e6;
        registry.register("commit_seconds", "Time spent committing", ConstCounter::new(seconds));
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
        text
    }
}
