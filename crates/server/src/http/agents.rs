//! The routes that need the API key: opening a round, the list of rounds, and the metrics.

use std::sync::Arc;

use askpanel_core::round::RoundStatus;
use askpanel_core::tiers::relay_text;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use super::guard::presented_key;
use super::new_round;
use crate::api::{ApiError, JsonObject, problems, requests};
use crate::browser::Links;
use crate::rounds::{RepeatableCall, RoundSecrets, Rounds};
use crate::store::{Cursor, SecretHash, milliseconds};
use crate::telemetry;

struct Agents {
    rounds: Rounds,
    base_url: String,
    api_keys: Arc<[String]>,
}

/// The links in their responses start with `base_url`.
pub fn agent_routes(rounds: Rounds, base_url: String, api_keys: Arc<[String]>) -> Router {
    Router::new()
        .route("/elicit", post(elicit))
        .route("/elicit/rounds", get(list))
        .route("/metrics", get(metrics))
        .with_state(Arc::new(Agents { rounds, base_url, api_keys }))
}

async fn elicit(
    State(agents): State<Arc<Agents>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, ApiError> {
    let Agents { rounds, base_url, api_keys } = &*agents;
    let (request, options) = (requests::any_request(&body.json, &body.bytes)?, new_round::options(&body)?);
    let (ttl, api_key) =
        (options.ttl.unwrap_or(rounds.ttl), presented_key(&headers, api_keys).map_or("", String::as_str));
    let (RoundSecrets { token, answer_key }, time_left) = match new_round::idempotency_key(&headers)? {
        Some(idempotency_key) => {
            rounds
                .open_once(
                    &request,
                    options,
                    RepeatableCall { idempotency_key, body: &body.bytes, api_key, api_keys },
                )
                .await?
        }
        None => (rounds.open(&request, options).await?, None),
    };
    let mut warnings = problems::warnings(request.set.warnings());
    warnings
        .as_array_mut()
        .into_iter()
        .for_each(|warnings| warnings.extend(new_round::unknown_fields(&body.json)));
    Ok(Json(json!({
        "ok": true,
        "id": SecretHash::from(&token).id(),
        "token": token,
        "expiresInMs": milliseconds(time_left.unwrap_or(ttl)),
        "text": relay_text(&request.set),
        "panelUrl": Links::to_panels(base_url).to(&answer_key),
        "submitUrl": format!("{base_url}/elicit/submit"),
        "warnings": warnings,
    })))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ListQuery {
    status: String,
    after: String,
}

async fn list(
    State(agents): State<Arc<Agents>>,
    query: Result<Query<ListQuery>, QueryRejection>,
) -> Result<JsonObject, ApiError> {
    let Query(ListQuery { status, after }) =
        query.map_err(|_| ApiError::bad_request("expected no parameter but status and after, each once"))?;
    let words = Vec::from_iter(status.split_terminator(',').map(str::trim));
    if words.iter().any(|word| RoundStatus::from_word(word).is_none()) {
        let known = RoundStatus::ALL.map(|(_, word)| word).join(", ");
        return Err(ApiError::bad_request(format!(
            "status: expected some of {known}, with commas between them"
        )));
    }
    let statuses = RoundStatus::ALL.into_iter().filter(|(_, word)| words.is_empty() || words.contains(word));
    let after = if after.is_empty() { Ok(Cursor::default()) } else { after.parse() };
    let after = after.map_err(|()| ApiError::bad_request("after: expected the `next` of an earlier page"))?;
    agents.rounds.page(&Vec::from_iter(statuses.map(|(status, _)| status)), after).await
}

async fn metrics(State(agents): State<Arc<Agents>>) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4")],
        telemetry::metrics_text(agents.rounds.gauges().await),
    )
}
