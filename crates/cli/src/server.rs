//! Serves one round on loopback: its panel, and the route that takes its answers.

use std::sync::Arc;

use askpanel_core::internal::{Envelope, MAX_REQUEST_BYTES, parse_bytes};
use askpanel_core::{Answer, AskSet, Report, read_answers};
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::json;
use subtle::ConstantTimeEq;
use tokio::sync::SetOnce;

use crate::page;

const SUBMIT_PATH: &str = "/elicit/submit";

pub struct Round {
    pub set: AskSet,
    pub token: String,
    pub answers: SetOnce<Vec<Answer>>,
}

impl Round {
    pub fn new(set: AskSet) -> Result<Self, getrandom::Error> {
        let mut secret = [0; 24];
        getrandom::fill(&mut secret)?;
        Ok(Self { set, token: BASE64_URL_SAFE_NO_PAD.encode(secret), answers: SetOnce::new() })
    }

    fn check_token(&self, token: &str) -> Result<(), Refusal> {
        if bool::from(self.token.as_bytes().ct_eq(token.as_bytes())) {
            return Ok(());
        }
        Err(Refusal::new(StatusCode::NOT_FOUND, "no round has this token; check that the link is whole"))
    }
}

struct Refusal(StatusCode, Vec<String>);

impl Refusal {
    fn new(status: StatusCode, reason: &str) -> Self {
        Self(status, vec![reason.to_owned()])
    }

    fn of(status: StatusCode, report: &Report) -> Self {
        Self(status, report.errors.iter().map(ToString::to_string).collect())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "ok": false, "errors": self.1 }))).into_response()
    }
}

pub fn router(round: Arc<Round>) -> Router {
    Router::new()
        .route("/r/{token}", get(panel))
        .route(SUBMIT_PATH, post(submit))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "nothing is here; open the whole link"))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(round)
}

/// Keeps out other sites, also those whose name resolves to this machine. Any port passes, so that
/// a forwarded one works.
fn is_own(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let name = host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn guard(request: Request, next: Next) -> Result<Response, Refusal> {
    if !is_own(request.headers()) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this request is from another origin; use the panel's link",
        ));
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, page::POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

async fn panel(State(round): State<Arc<Round>>, Path(token): Path<String>) -> Result<Html<String>, Refusal> {
    round.check_token(&token)?;
    Ok(Html(page::render(&Envelope {
        request: round.set.as_value().clone(),
        token: Some(token),
        submit_url: Some(SUBMIT_PATH.to_owned()),
        ..Envelope::default()
    })))
}

async fn submit(
    State(round): State<Arc<Round>>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Response, Refusal> {
    let body = body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, "the answers are over the limit of 16 MiB")
        }
        status => Refusal::new(status, &rejection.body_text()),
    })?;
    let payload = parse_bytes(&body).map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, &report))?;
    round.check_token(payload["token"].as_str().unwrap_or_default())?;
    let answers = read_answers(&round.set, &payload);
    let answers = answers.map_err(|report| Refusal::of(StatusCode::UNPROCESSABLE_ENTITY, &report))?;
    // The same answers again are a retry whose first reply was lost.
    if round.answers.set(answers.clone()).is_err() && round.answers.get() != Some(&answers) {
        return Err(Refusal::new(StatusCode::CONFLICT, "this round has other answers already"));
    }
    Ok(Json(json!({ "ok": true, "answers": answers })).into_response())
}
