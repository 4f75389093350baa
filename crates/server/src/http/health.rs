//! `GET /health`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::Mutex;

use crate::api::ApiError;
use crate::store::Store;
use crate::telemetry;

pub(super) const HEALTH_PATH: &str = "/health";
/// Anyone may call it, and a check writes to the store. So a good result is used again for this long.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

pub(super) fn health_route(store: Store) -> Router {
    let last_success = Arc::new(Mutex::new(None::<Instant>));
    let health = async move || {
        let mut last_success = last_success.lock().await;
        if last_success.is_none_or(|time| time.elapsed() > TRUSTED_FOR) {
            if let Err(error) = store.check_writable().await {
                // The cause may name a file, which is not for any caller to know.
                telemetry::warn(&format!("the health check has failed: {}", error.errors.concat()));
                return Err(ApiError::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the store cannot be written; the server's log says why",
                ));
            }
            *last_success = Some(Instant::now());
        }
        Ok(Json(json!({ "ok": true, "name": "askpanel", "version": env!("CARGO_PKG_VERSION") })))
    };
    Router::new().route(HEALTH_PATH, get(health))
}
