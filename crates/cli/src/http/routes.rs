use std::time::Duration;

use askpanel_core::internal::{Envelope, parse_bytes, relay_text};
use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use super::assets::asset;
use super::guard::too_large;
use crate::kept::KeptDraft;
use crate::refusal::Refusal;
use crate::rounds::{Rounds, Via, milliseconds};
use crate::{arguments, digest, page};

type Reply = Result<Json<Value>, Refusal>;

pub fn panel_url(base: &str, token: &str) -> String {
    format!("{base}/r/{token}")
}

/// What needs no more than a round's token.
pub fn panel_routes(rounds: Rounds) -> Router {
    routes(Panels { rounds, draft: None })
}

/// The same for the one round of `askpanel ask`, whose page sends a copy of its draft.
pub fn panel_routes_with_draft(rounds: Rounds, draft: KeptDraft) -> Router {
    routes(Panels { rounds, draft: Some(draft) })
}

#[derive(Clone)]
struct Panels {
    rounds: Rounds,
    draft: Option<KeptDraft>,
}

fn routes(panels: Panels) -> Router {
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    Router::new()
        .route("/r/{token}", get(panel).layer(compression))
        // Under `/r/`, so that a proxy which passes the page passes these too.
        .route("/r/assets/{hash}/{name}", get(asset))
        .route("/r/{token}/draft", put(keep_draft))
        .route("/elicit/submit", post(submit))
        .route("/elicit/result/{token}", get(result))
        .route("/health", get(health))
        .with_state(panels)
}

/// What opens rounds. Their links start with `base`.
pub fn agent_routes(rounds: Rounds, base: String) -> Router {
    Router::new().route("/elicit", post(elicit)).with_state((rounds, base))
}

/// A JSON body, read as a file is, whatever its content type.
struct Body(Value);

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                status => Refusal::new(status, rejection.body_text()),
            })?;
        parse_bytes(&bytes).map(Self).map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, "", report))
    }
}

async fn health(State(Panels { rounds, .. }): State<Panels>) -> Reply {
    rounds
        .check_health()
        .await
        .map_err(|refusal| Refusal { status: StatusCode::SERVICE_UNAVAILABLE, ..refusal })?;
    Ok(Json(json!({ "ok": true, "name": "askpanel", "version": env!("CARGO_PKG_VERSION") })))
}

async fn elicit(State((rounds, base)): State<(Rounds, String)>, Body(body): Body) -> Reply {
    let request = arguments::ask_set(&body)?;
    let token = rounds.open(&request, None).await?;
    Ok(Json(json!({
        "ok": true,
        "token": token,
        "expiresInMs": milliseconds(rounds.ttl),
        "text": relay_text(&request.set),
        "panelUrl": panel_url(&base, &token),
        "submitUrl": format!("{base}/elicit/submit"),
        "warnings": digest::warnings(request.set.warnings()),
    })))
}

async fn panel(
    State(Panels { rounds, draft }): State<Panels>,
    Path(token): Path<String>,
) -> Result<Html<String>, (StatusCode, String)> {
    // A person reads this, so it is a sentence and not JSON.
    let round = rounds
        .get(&token)
        .await
        .map_err(|refusal| (refusal.status, format!("askpanel: {}.", refusal.errors.concat())))?;
    // Relative, so that it holds behind a proxy's prefix.
    let submit_url = Some("../elicit/submit".to_owned());
    let (answers, draft) =
        (round.final_answers().cloned().unwrap_or_default(), draft.and_then(|draft| draft.read()));
    let envelope = Envelope { token: Some(token), submit_url, answers, draft, ..Envelope::default() };
    Ok(Html(page::shell(&envelope.holding(&round.request))))
}

/// A withdrawn round still takes one: the last keystrokes may come just after the command was stopped.
async fn keep_draft(State(panels): State<Panels>, Path(token): Path<String>, text: String) -> Reply {
    panels.rounds.watch(&token, Duration::ZERO).await?;
    let draft =
        panels.draft.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "this server keeps no drafts"))?;
    draft.write(&text).map_err(Refusal::internal)?;
    Ok(Json(json!({ "ok": true })))
}

async fn submit(State(Panels { rounds, .. }): State<Panels>, Body(body): Body) -> Reply {
    let token =
        body["token"].as_str().ok_or_else(|| Refusal::bad_request("/token: expected the round's token"))?;
    let round = rounds.submit(token, &body, Via::Http).await?;
    Ok(Json(json!({ "ok": true, "answers": round.state()["answers"] })))
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Patience {
    #[serde(default)]
    wait_ms: u64,
    /// In its place, from a panel.
    watch_ms: Option<u64>,
}

async fn result(
    State(Panels { rounds, .. }): State<Panels>,
    Path(token): Path<String>,
    query: Result<Query<Patience>, QueryRejection>,
) -> Reply {
    let query = query.map_err(|_| Refusal::bad_request("waitMs: expected a whole number of milliseconds"))?;
    Ok(Json(match query.watch_ms {
        Some(watch_ms) => rounds.watch(&token, Duration::from_millis(watch_ms)).await?,
        None => rounds.wait(&token, Duration::from_millis(query.wait_ms)).await?.state(),
    }))
}
