//! The route that opens rounds.

use askpanel_core::tiers::relay_text;
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::body::Body;
use crate::api::{ApiError, problems, requests};
use crate::browser::Links;
use crate::rounds::{Purpose, RoundOptions, RoundSecrets, Rounds};
use crate::store::milliseconds;

/// Returns `POST /elicit`. The links in its responses start with `base`.
pub fn agent_routes(rounds: Rounds, base: String) -> Router {
    Router::new().route("/elicit", post(elicit)).with_state((rounds, base))
}

async fn elicit(State((rounds, base)): State<(Rounds, String)>, body: Body) -> Result<Json<Value>, ApiError> {
    let request = requests::any_request(&body.json, &body.bytes)?;
    let receipt =
        body.json.get("receipt").filter(|receipt| !receipt.is_null()).map_or(Some(false), Value::as_bool);
    let expects_receipt = receipt.ok_or_else(|| ApiError::bad_request("/receipt: expected true or false"))?;
    let RoundSecrets { token, answer_key } =
        rounds.open(&request, RoundOptions { expects_receipt, ..Purpose::Posted.into() }).await?;
    Ok(Json(json!({
        "ok": true,
        "token": token,
        "expiresInMs": milliseconds(rounds.ttl),
        "text": relay_text(&request.set),
        "panelUrl": Links::to_panels(&base).to(&answer_key),
        "submitUrl": format!("{base}/elicit/submit"),
        "warnings": problems::warnings(request.set.warnings()),
    })))
}
