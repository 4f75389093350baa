//! The routes of a round that is open: each needs its token, or an answer key in the token's place.

use std::time::Duration;

use askpanel_core::internal::{Envelope, Request, RoundStatus};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use super::assets::asset;
use super::body::Body;
use super::once;
use crate::links::Links;
use crate::page;
use crate::refusal::Refusal;
use crate::rounds::{Holder, KeptEntries, Key, MAX_WAIT, Pass, Receipt, Rounds, Via, Watch};

/// A page that keeps its draft here names its browser in this header.
const WRITER: &str = "askpanel-writer";

type Reply = Result<Json<Value>, Refusal>;

/// The one round of a command.
#[derive(Clone)]
pub struct OwnRound {
    pub key: Key,
    /// It may have more than the store does.
    pub request: Request,
    /// Where its entries outlast the command, if the round itself is in memory.
    pub kept: KeptEntries,
}

#[derive(Clone)]
struct Panels {
    rounds: Rounds,
    /// `None` in the inbox, which names rounds by their ids.
    links: Option<Links>,
    own: Option<OwnRound>,
}

impl Panels {
    async fn pass_for(&self, secret: &str) -> Result<Pass, Refusal> {
        match self.links {
            Some(_) => self.rounds.pass_for(secret).await,
            None => Ok(Pass { key: Key::of_id(secret), holder: Holder::Person }),
        }
    }

    async fn key_of_asker(&self, body: &Body) -> Result<Key, Refusal> {
        let pass = self.pass_for(body.token()?).await?;
        if pass.holder == Holder::Asker { Ok(pass.key) } else { Err(needs_token()) }
    }

    fn own(&self, pass: Pass) -> Option<&OwnRound> {
        self.own.as_ref().filter(|own| own.key == pass.key)
    }
}

pub fn panel_routes(rounds: Rounds, links: Links, own: Option<OwnRound>) -> Router {
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    answer_routes()
        .route("/elicit/cancel", post(cancel))
        .route("/elicit/receipt", post(receipt))
        .route("/r/{token}", get(panel).layer(compression))
        // Under `/r/`, so that a proxy which passes the page passes these too.
        .route("/r/assets/{hash}/{name}", get(asset))
        .route("/health", get(health))
        .with_state(Panels { rounds, links: Some(links), own })
}

/// What a panel calls, with a round's id in place of its answer key. Put these behind a secret.
pub(super) fn answer_routes_by_id(rounds: Rounds) -> Router {
    answer_routes().with_state(Panels { rounds, links: None, own: None })
}

fn answer_routes() -> Router<Panels> {
    Router::new()
        .route("/elicit/submit", post(submit))
        .route("/elicit/hand-back", post(hand_back))
        .route("/elicit/result/{token}", get(result).post(save_entries))
}

fn needs_token() -> Refusal {
    Refusal::new(
        StatusCode::FORBIDDEN,
        "this needs the round's token; the key in its link only shows and answers it",
    )
}

async fn health(State(Panels { rounds, .. }): State<Panels>) -> Reply {
    rounds
        .check_health()
        .await
        .map_err(|refusal| Refusal { status: StatusCode::SERVICE_UNAVAILABLE, ..refusal })?;
    Ok(Json(json!({ "ok": true, "name": "askpanel", "version": env!("CARGO_PKG_VERSION") })))
}

async fn panel(State(panels): State<Panels>, method: Method, Path(secret): Path<String>) -> Response {
    if let Some(response) = panels.links.as_ref().and_then(|links| once::redeem(links, &method, &secret)) {
        return response;
    }
    match page_of(&panels, secret).await {
        Ok(page) => page.into_response(),
        // A person reads this, so it is a sentence and not JSON.
        Err(refusal) => (refusal.status, format!("askpanel: {}.", refusal.errors.concat())).into_response(),
    }
}

async fn page_of(panels: &Panels, secret: String) -> Result<(StatusCode, Html<String>), Refusal> {
    let pass = panels.pass_for(&secret).await?;
    let (mut round, own) = (panels.rounds.get_to_show(pass).await?, panels.own(pass));
    if let Some(own) = own.filter(|own| own.request.dialect() == round.request.dialect()) {
        round.request = own.request.clone();
    }
    let standing = panels.rounds.standing(pass.key, Watch::for_everything()).await?;
    let status = if let RoundStatus::Closed(_) = standing.status { StatusCode::GONE } else { StatusCode::OK };
    // Relative, so that it holds behind a proxy's prefix.
    let envelope = round.envelope(secret, "../elicit/submit".to_owned(), standing);
    Ok((status, Html(page::served(&Envelope { is_asker: own.is_some(), ..envelope }, &round.request))))
}

/// At the address where a panel hears of others' entries, so that a proxy which passes one passes the other.
async fn save_entries(
    State(panels): State<Panels>,
    Path(Named { token }): Path<Named>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    let (pass, mut body) = (panels.pass_for(&token).await?, body.json);
    let entries = body.get_mut("entries").map(Value::take).filter(Value::is_object);
    let entries = entries.ok_or_else(|| Refusal::bad_request("/entries: expected an object"))?;
    if let Some(own) = panels.own(pass) {
        let _ = own.kept.save(&entries);
    }
    let writer =
        headers.get(WRITER).and_then(|name| name.to_str().ok()).filter(|name| (1..=64).contains(&name.len()));
    let revision = panels.rounds.save_entries(pass, writer.unwrap_or("?").to_owned(), entries).await?;
    Ok(Json(json!({ "ok": true, "revision": revision })))
}

async fn cancel(State(panels): State<Panels>, body: Body) -> Reply {
    let key = panels.key_of_asker(&body).await?;
    panels.rounds.cancel(key).await.map(Json)
}

async fn receipt(State(panels): State<Panels>, body: Body) -> Reply {
    panels.rounds.send_receipt(panels.key_of_asker(&body).await?, &Receipt::read(&body.json)?).await?;
    Ok(Json(json!({ "ok": true })))
}

/// The person would rather answer in the agent's own dialog, which only a hook's round has.
async fn hand_back(State(panels): State<Panels>, body: Body) -> Reply {
    let pass = panels.pass_for(body.token()?).await?;
    if !panels.rounds.get_to_answer(pass).await?.purpose.is_hook() {
        return Err(needs_token());
    }
    panels.rounds.release_asker(pass.key).await?;
    Ok(Json(panels.rounds.standing(pass.key, Watch::default()).await?.to_value()))
}

async fn submit(State(panels): State<Panels>, headers: HeaderMap, body: Body) -> Reply {
    let via = if headers.contains_key(WRITER) { Via::Panel } else { Via::Http };
    let round = panels.rounds.submit(panels.pass_for(body.token()?).await?, &body.json, via).await?;
    Ok(Json(json!({ "ok": true, "answers": round.final_answers() })))
}

#[derive(Deserialize)]
struct Named {
    token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Patience {
    #[serde(default)]
    wait_ms: u64,
    /// In its place, from a panel.
    watch_ms: Option<u64>,
    after: Option<i64>,
    writer: Option<String>,
}

async fn result(
    State(panels): State<Panels>,
    Path(Named { token }): Path<Named>,
    query: Result<Query<Patience>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let Query(query) =
        query.map_err(|_| Refusal::bad_request("waitMs: expected a whole number of milliseconds"))?;
    let (pass, rounds) = (panels.pass_for(&token).await?, &panels.rounds);
    let json = match (query.watch_ms, pass.holder) {
        (Some(watch_ms), _) => {
            let watch = Watch { after: query.after, writer: query.writer };
            rounds.watch(pass, watch, Duration::from_millis(watch_ms)).await?.to_value().to_string()
        }
        (None, Holder::Asker) => {
            rounds.wait(pass.key, Duration::from_millis(query.wait_ms).min(MAX_WAIT)).await?.state_json()
        }
        (None, Holder::Person) => return Err(needs_token()),
    };
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}
