//! Reads what `POST /elicit` says of a round, apart from its request.

use std::time::Duration;

use askpanel_core::json::decode;
use askpanel_core::json::verbatim::member;
use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::body::Body;
use crate::api::ApiError;
use crate::rounds::{Purpose, RoundOptions};

const FIELDS: [&str; 6] = ["askSet", "request", "dialect", "receipt", "ttlSeconds", "metadata"];
pub const MAX_TTL_SECONDS: u32 = 366 * 24 * 60 * 60;
const MAX_METADATA_BYTES: usize = 16 << 10;
const MAX_IDEMPOTENCY_KEY_BYTES: usize = 255;
const MAX_UNKNOWN_FIELDS: usize = 10;

pub(super) fn options(body: &Body) -> Result<RoundOptions, ApiError> {
    let field = |name| body.json.get(name).filter(|value| !value.is_null());
    let expects_receipt = field("receipt").map_or(Some(false), Value::as_bool);
    let expects_receipt =
        expects_receipt.ok_or_else(|| ApiError::bad_request("/receipt: expected true or false"))?;
    let seconds = |value: &Value| {
        let seconds = value.as_f64().filter(|seconds| (1.0..=MAX_TTL_SECONDS.into()).contains(seconds));
        seconds.map(Duration::from_secs_f64).ok_or_else(|| {
            ApiError::bad_request(format!(
                "/ttlSeconds: expected a number from 1 to {MAX_TTL_SECONDS}, which is a year"
            ))
        })
    };
    let ttl = field("ttlSeconds").map(seconds).transpose()?;
    // It is taken from the body's text, because parsing may have rounded its numbers.
    let metadata = field("metadata").and_then(|_| member(&decode(&body.bytes).ok()?, "metadata"));
    if metadata.as_ref().is_some_and(|json| json.len() > MAX_METADATA_BYTES) {
        return Err(ApiError::bad_request(
            "/metadata: this is over the limit of 16 kB; keep it yourself, and send its id",
        ));
    }
    Ok(RoundOptions { expects_receipt, ttl, metadata, ..Purpose::Posted.into() })
}

pub(super) fn idempotency_key(headers: &HeaderMap) -> Result<Option<&str>, ApiError> {
    let Some(key) = headers.get("idempotency-key") else { return Ok(None) };
    let key = key.to_str().ok().filter(|key| (1..=MAX_IDEMPOTENCY_KEY_BYTES).contains(&key.len()));
    key.map(Some).ok_or_else(|| {
        ApiError::bad_request("Idempotency-Key: expected 1 to 255 ASCII characters, such as a UUID")
    })
}

/// Returns a warning for each field that is ignored.
pub(super) fn unknown_fields(body: &Value) -> impl Iterator<Item = Value> {
    let names = body.as_object().into_iter().flat_map(|fields| fields.keys());
    names.filter(|name| !FIELDS.contains(&name.as_str())).take(MAX_UNKNOWN_FIELDS).map(|name| {
        let name = String::from_iter(name.chars().take(100));
        let advice =
            if ["url", "hook", "callback"].iter().any(|word| name.to_ascii_lowercase().contains(word)) {
                "a request cannot name a URL, so start the server with --webhook".to_owned()
            } else {
                format!("the fields are {}", FIELDS.join(", "))
            };
        let path = format!("/{}", name.replace('~', "~0").replace('/', "~1"));
        json!({ "path": path, "message": format!("this field is unknown, and is ignored; {advice}") })
    })
}
