//! The log and the metrics of a server. Neither may hold a token, a key, a URL, or anything that was asked or answered.

use std::sync::LazyLock;
use std::time::Duration;

use askpanel_core::round::RoundStatus;
use askpanel_system::output;
use axum::http::{Method, StatusCode};
use prometheus::{
    HistogramVec, IntCounterVec, IntGaugeVec, TextEncoder, register_histogram_vec, register_int_counter_vec,
    register_int_gauge_vec,
};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
pub use tracing_subscriber::filter::LevelFilter as LogLevel;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// If nothing reads stderr, lines beyond these are dropped, so that the server goes on.
const MAX_UNWRITTEN_LINES: usize = 10_000;
const SECONDS_BUCKETS: [f64; 9] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 25.0, 30.0];

struct Metrics {
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    rounds: IntCounterVec,
    webhook_attempts: IntCounterVec,
    open_rounds: IntGaugeVec,
    awaited_rounds: IntGaugeVec,
    pending_webhooks: IntGaugeVec,
}

static METRICS: LazyLock<Metrics> = LazyLock::new(|| {
    let register = || -> prometheus::Result<Metrics> {
        Ok(Metrics {
            requests: register_int_counter_vec!(
                "askpanel_requests_total",
                "HTTP requests",
                &["route", "status"]
            )?,
            request_seconds: register_histogram_vec!(
                "askpanel_request_seconds",
                "Time to respond, with any wait",
                &["route"],
                SECONDS_BUCKETS.into()
            )?,
            rounds: register_int_counter_vec!(
                "askpanel_rounds_total",
                "Rounds that got a status",
                &["status"]
            )?,
            webhook_attempts: register_int_counter_vec!(
                "askpanel_webhook_attempts_total",
                "Attempts to deliver a webhook",
                &["outcome"]
            )?,
            open_rounds: register_int_gauge_vec!(
                "askpanel_open_rounds",
                "Open rounds in the whole store",
                &[]
            )?,
            awaited_rounds: register_int_gauge_vec!(
                "askpanel_awaited_rounds",
                "Rounds that a caller or a panel waits for here",
                &[]
            )?,
            pending_webhooks: register_int_gauge_vec!(
                "askpanel_pending_webhooks",
                "Undelivered webhooks in the whole store",
                &[]
            )?,
        })
    };
    register().expect("the names are valid, and each is registered once")
});

/// Writes the log to stderr as lines of JSON, until the guard is dropped.
pub fn start_log(level: LogLevel) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_UNWRITTEN_LINES).finish(std::io::stderr());
    let lines =
        tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false).with_writer(writer);
    // Libraries log whole messages, with their tokens and answers, so only this crate is heard.
    let _ = tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target(env!("CARGO_CRATE_NAME"), level))
        .try_init();
    guard
}

/// Goes to the log if there is one, and else to the person who ran the command.
pub fn warn(text: &str) {
    if tracing::dispatcher::has_been_set() {
        tracing::warn!("{text}")
    } else {
        output::message(&format!("warning: {text}"))
    }
}

/// `route` is a pattern such as `/r/{token}`, never the path itself.
pub fn request_served(method: &Method, route: &str, status: StatusCode, time: Duration) {
    METRICS.requests.with_label_values(&[route, status.as_str()]).inc();
    METRICS.request_seconds.with_label_values(&[route]).observe(time.as_secs_f64());
    let (method, ms) = (method.as_str(), time.as_micros() as f64 / 1000.0);
    if status.is_server_error() {
        tracing::error!(method, route, status = status.as_u16(), ms, "request");
    } else if ["/health", "/metrics"].contains(&route) && status.is_success() {
        tracing::debug!(method, route, status = status.as_u16(), ms, "request");
    } else {
        tracing::info!(method, route, status = status.as_u16(), ms, "request");
    }
}

pub fn round_changed(id: &str, status: RoundStatus) {
    METRICS.rounds.with_label_values(&[status.as_str()]).inc();
    tracing::info!(id, status = status.as_str(), "round");
}

/// `outcome` is `delivered`, `failed` or `abandoned`.
pub fn webhook_attempted(id: &str, attempt: i64, outcome: &str, failure: Option<&str>) {
    METRICS.webhook_attempts.with_label_values(&[outcome]).inc();
    match failure {
        Some(reason) => tracing::warn!(id, attempt, outcome, reason, "webhook"),
        None => tracing::info!(id, attempt, outcome, "webhook"),
    }
}

/// What is counted when the metrics are fetched. A figure from the store is `None` while that has failed.
pub struct Gauges {
    pub open_rounds: Option<i64>,
    pub awaited_rounds: i64,
    pub pending_webhooks: Option<i64>,
}

/// Returns all metrics in Prometheus's text format.
pub fn metrics_text(now: Gauges) -> String {
    for (gauge, value) in [
        (&METRICS.open_rounds, now.open_rounds),
        (&METRICS.awaited_rounds, Some(now.awaited_rounds)),
        (&METRICS.pending_webhooks, now.pending_webhooks),
    ] {
        match value {
            Some(value) => gauge.with_label_values::<&str>(&[]).set(value),
            None => gauge.reset(),
        }
    }
    TextEncoder::new().encode_to_string(&prometheus::gather()).unwrap_or_default()
}
