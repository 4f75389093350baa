//! The routes of an existing round. Each takes the round's token, or an answer key in the token's place.

use std::sync::Arc;
use std::time::Duration;

use askpanel_assets::page;
use askpanel_core::round::RoundStatus;
use askpanel_dialects::{Envelope, Request};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use super::assets::asset;
use super::body::Body;
use super::caller::Caller;
use super::dead_link::DeadLink;
use super::health::health_route;
use super::one_time_link;
use crate::api::{ApiError, JsonObject};
use crate::browser::Links;
use crate::rounds::{Credential, LocalDraft, MAX_WAIT, Receipt, Role, Rounds, WatchQuery};
use crate::store::{SecretHash, Via};

/// The header in which a page names its browser when it saves a draft.
const WRITER_HEADER: &str = "askpanel-writer";

type JsonResult = Result<Json<Value>, ApiError>;

/// The round of the command that runs this server.
#[derive(Clone)]
pub struct HostedRound {
    pub key: SecretHash,
    /// The full request. The stored one may lack parts, such as the text of a reviewed file.
    pub request: Request,
    /// Saves the entries on disk when the round itself is only in memory.
    pub draft: LocalDraft,
}

struct Panels {
    rounds: Rounds,
    /// `None` in the inbox, which names rounds by their ids.
    links: Option<Links>,
    hosted: Option<HostedRound>,
}

impl Panels {
    async fn authenticate(&self, secret: &str) -> Result<Credential, ApiError> {
        match self.links {
            Some(_) => self.rounds.authenticate(secret).await,
            None => Ok(Credential { key: SecretHash::from_id(secret), role: Role::Person }),
        }
    }

    async fn require_token(&self, body: &Body) -> Result<SecretHash, ApiError> {
        let credential = self.authenticate(body.token()?).await?;
        if credential.role == Role::Asker { Ok(credential.key) } else { Err(needs_token()) }
    }

    fn hosted(&self, credential: Credential) -> Option<&HostedRound> {
        self.hosted.as_ref().filter(|hosted| hosted.key == credential.key)
    }
}

pub fn panel_routes(rounds: Rounds, links: Links, hosted: Option<HostedRound>) -> Router {
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    answer_routes()
        .route("/elicit/cancel", post(cancel))
        .route("/elicit/receipt", post(receipt))
        .route("/r/{token}", get(panel).layer(compression))
        // The assets are under `/r/`, so that a proxy which forwards the page forwards them too.
        .route("/r/assets/{hash}/{name}", get(asset))
        .with_state(Arc::new(Panels { rounds: rounds.clone(), links: Some(links), hosted }))
        .merge(health_route(rounds.store))
}

/// Returns the routes that a panel calls, with a round's id in place of its answer key. An id is not secret,
/// so the caller must check a secret of its own.
pub(super) fn answer_routes_by_id(rounds: Rounds) -> Router {
    answer_routes().with_state(Arc::new(Panels { rounds, links: None, hosted: None }))
}

fn answer_routes() -> Router<Arc<Panels>> {
    Router::new()
        .route("/elicit/submit", post(submit))
        .route("/elicit/hand-back", post(hand_back))
        .route("/elicit/result/{token}", get(result).post(save_entries))
}

fn needs_token() -> ApiError {
    ApiError::new(
        StatusCode::FORBIDDEN,
        "this needs the round's token; the key in its link only shows and answers it",
    )
}

/// It changes nothing, so a mail scanner may fetch it.
async fn panel(
    State(panels): State<Arc<Panels>>,
    method: Method,
    headers: HeaderMap,
    Path(secret): Path<String>,
) -> Response {
    if let Some(response) =
        panels.links.as_ref().and_then(|links| one_time_link::redeem(links, &method, &headers, &secret))
    {
        return response;
    }
    match page_of(&panels, secret).await {
        Ok(page) => page.into_response(),
        Err(error) => (error.status, DeadLink::from(&error).page(&headers)).into_response(),
    }
}

async fn page_of(panels: &Panels, secret: String) -> Result<(StatusCode, Html<String>), ApiError> {
    let credential = panels.authenticate(&secret).await?;
    let (mut round, hosted) = (panels.rounds.get_to_show(credential).await?, panels.hosted(credential));
    if let Some(hosted) = hosted.filter(|hosted| hosted.request.dialect() == round.request.dialect()) {
        round.request = hosted.request.clone();
    }
    let snapshot = panels.rounds.state_for_panel(credential.key, WatchQuery::with_all_entries()).await?;
    let status = if let RoundStatus::Closed(_) = snapshot.status { StatusCode::GONE } else { StatusCode::OK };
    // The URL is relative, so that it works behind a proxy that adds a prefix.
    let envelope = round.envelope(secret, "../elicit/submit".to_owned(), snapshot);
    Ok((status, Html(page::served(&Envelope { is_asker: hosted.is_some(), ..envelope }, &round.request))))
}

/// Saves a draft. It has the URL at which panels poll, so that a proxy which forwards one forwards both.
async fn save_entries(
    State(panels): State<Arc<Panels>>,
    Path(TokenPath { token }): Path<TokenPath>,
    headers: HeaderMap,
    body: Body,
) -> JsonResult {
    let (credential, mut body) = (panels.authenticate(&token).await?, body.json);
    let entries = body.get_mut("entries").map(Value::take).filter(Value::is_object);
    let entries = entries.ok_or_else(|| ApiError::bad_request("/entries: expected an object"))?;
    if let Some(hosted) = panels.hosted(credential) {
        let _ = hosted.draft.save(&entries);
    }
    let writer = headers
        .get(WRITER_HEADER)
        .and_then(|name| name.to_str().ok())
        .filter(|name| (1..=64).contains(&name.len()));
    let revision = panels.rounds.save_entries(credential, writer.unwrap_or("?").to_owned(), entries).await?;
    Ok(Json(json!({ "ok": true, "revision": revision })))
}

async fn cancel(State(panels): State<Arc<Panels>>, body: Body) -> JsonResult {
    let key = panels.require_token(&body).await?;
    panels.rounds.cancel(key).await.map(Json)
}

async fn receipt(State(panels): State<Arc<Panels>>, body: Body) -> JsonResult {
    panels.rounds.send_receipt(panels.require_token(&body).await?, &Receipt::read(&body.json)?).await?;
    Ok(Json(json!({ "ok": true })))
}

/// Ends a hook's round, because the person would rather answer in the agent's own dialog.
async fn hand_back(State(panels): State<Arc<Panels>>, body: Body) -> JsonResult {
    let credential = panels.authenticate(body.token()?).await?;
    if !panels.rounds.get_to_answer(credential).await?.purpose.is_hook() {
        return Err(needs_token());
    }
    panels.rounds.release_asker(credential.key).await?;
    Ok(Json(panels.rounds.state_for_panel(credential.key, WatchQuery::default()).await?.to_value()))
}

async fn submit(
    State(panels): State<Arc<Panels>>,
    caller: Caller,
    headers: HeaderMap,
    body: Body,
) -> JsonResult {
    let via = if headers.contains_key(WRITER_HEADER) { Via::Panel } else { Via::Http };
    let round = panels
        .rounds
        .submit_as(caller.user, panels.authenticate(body.token()?).await?, &body.json, via)
        .await?;
    Ok(Json(json!({ "ok": true, "answers": round.final_answers() })))
}

#[derive(Deserialize)]
struct TokenPath {
    token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ResultQuery {
    #[serde(default)]
    wait_ms: u64,
    /// A panel sends this instead of `waitMs`.
    watch_ms: Option<u64>,
    after: Option<i64>,
    writer: Option<String>,
}

async fn result(
    State(panels): State<Arc<Panels>>,
    Path(TokenPath { token }): Path<TokenPath>,
    caller: Caller,
    query: Result<Query<ResultQuery>, QueryRejection>,
) -> Result<JsonObject, ApiError> {
    let Query(query) =
        query.map_err(|_| ApiError::bad_request("waitMs: expected a whole number of milliseconds"))?;
    let (credential, rounds) = (panels.authenticate(&token).await?, &panels.rounds);
    Ok(match (query.watch_ms, credential.role) {
        (Some(watch_ms), _) => {
            let watch = WatchQuery { after: query.after, writer: query.writer };
            Box::pin(rounds.watch(credential, watch, caller.browser, Duration::from_millis(watch_ms)))
                .await?
                .to_value()
                .into()
        }
        (None, Role::Asker) => rounds
            .wait(credential.key, Duration::from_millis(query.wait_ms).min(MAX_WAIT))
            .await?
            .result_json(),
        (None, Role::Person) => return Err(needs_token()),
    })
}
