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
use crate::rounds::{Key, MAX_WAIT, Purpose, Rounds, Via, milliseconds};
use crate::{arguments, digest, page};

type Reply = Result<Json<Value>, Refusal>;

pub fn panel_url(base: &str, token: &str) -> String {
    format!("{base}/r/{token}")
}

/// What needs no more than a round's token.
pub fn panel_routes(rounds: Rounds) -> Router {
    routes(Panels { rounds, key_of: |token| token.into(), draft: None })
}

/// The same for a command with one round, whose page sends a copy of its draft.
pub fn panel_routes_with_draft(rounds: Rounds, token: &str, draft: KeptDraft) -> Router {
    routes(Panels { rounds, key_of: |token| token.into(), draft: Some((token.into(), draft)) })
}

/// What a panel calls, with a round's id in place of its token. Put these behind a secret.
pub(super) fn answer_routes_by_id(rounds: Rounds) -> Router {
    answer_routes().with_state(Panels { rounds, key_of: Key::of_id, draft: None })
}

#[derive(Clone)]
struct Panels {
    rounds: Rounds,
    key_of: fn(&str) -> Key,
    draft: Option<(Key, KeptDraft)>,
}

impl Panels {
    fn draft_of(&self, token: &str) -> Option<&KeptDraft> {
        self.draft.as_ref().filter(|(key, _)| *key == token.into()).map(|(_, draft)| draft)
    }

    fn key_in(&self, body: &Value) -> Result<Key, Refusal> {
        body["token"]
            .as_str()
            .map(self.key_of)
            .ok_or_else(|| Refusal::bad_request("/token: expected the round's token"))
    }
}

fn answer_routes() -> Router<Panels> {
    Router::new()
        .route("/elicit/submit", post(submit))
        .route("/elicit/cancel", post(cancel))
        .route("/elicit/result/{token}", get(result))
}

fn routes(panels: Panels) -> Router {
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    answer_routes()
        .route("/r/{token}", get(panel).layer(compression))
        // Under `/r/`, so that a proxy which passes the page passes these too.
        .route("/r/assets/{hash}/{name}", get(asset))
        .route("/r/{token}/draft", put(keep_draft))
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
    let request = arguments::any_request(&body)?;
    let token = rounds.open(&request, Purpose::Posted, None).await?;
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
    State(panels): State<Panels>,
    Path(token): Path<String>,
) -> Result<Html<String>, (StatusCode, String)> {
    // A person reads this, so it is a sentence and not JSON.
    let round = panels
        .rounds
        .get(&token)
        .await
        .map_err(|refusal| (refusal.status, format!("askpanel: {}.", refusal.errors.concat())))?;
    // Relative, so that it holds behind a proxy's prefix.
    let (submit_url, draft) =
        ("../elicit/submit".to_owned(), panels.draft_of(&token).and_then(KeptDraft::read));
    Ok(Html(page::served(&Envelope { draft, ..round.envelope(token, submit_url) }, &round.request)))
}

/// A withdrawn round still takes one: the last keystrokes may come just after the command was stopped.
async fn keep_draft(State(panels): State<Panels>, Path(token): Path<String>, text: String) -> Reply {
    panels.rounds.watch(&token, Duration::ZERO).await?;
    let draft = panels
        .draft_of(&token)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "this server keeps no drafts"))?;
    draft.write(&text).map_err(Refusal::internal)?;
    Ok(Json(json!({ "ok": true })))
}

async fn cancel(State(panels): State<Panels>, Body(body): Body) -> Reply {
    Ok(Json(panels.rounds.cancel(panels.key_in(&body)?).await?))
}

async fn submit(State(panels): State<Panels>, Body(body): Body) -> Reply {
    let round = panels.rounds.submit(panels.key_in(&body)?, &body, Via::Http).await?;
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
    State(Panels { rounds, key_of, .. }): State<Panels>,
    Path(token): Path<String>,
    query: Result<Query<Patience>, QueryRejection>,
) -> Reply {
    let query = query.map_err(|_| Refusal::bad_request("waitMs: expected a whole number of milliseconds"))?;
    Ok(Json(match query.watch_ms {
        Some(watch_ms) => rounds.watch(key_of(&token), Duration::from_millis(watch_ms)).await?,
        None => {
            rounds.wait(key_of(&token), Duration::from_millis(query.wait_ms).min(MAX_WAIT)).await?.state()
        }
    }))
}
