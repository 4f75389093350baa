//! The inbox's routes. Each has an inbox secret in its path, except for the page's assets and the page for paired devices.

use std::time::Duration;

use askpanel_assets::page;
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse};
use axum::routing::{delete, get};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::assets::asset;
use super::body::Body;
use super::dead_link::DeadLink;
use super::guard::not_found;
use super::health::health_route;
use super::one_time_link;
use super::panels::answer_routes_by_id;
use crate::api::ApiError;
use crate::browser::Links;
use crate::inbox::Inbox;
use crate::rounds::{Credential, Role, WatchQuery};
use crate::store::{InboxSecrets, Pauses, SecretHash};

/// What stands in place of a secret in the link for paired devices. `www/page/pairing.ts` has their side.
pub const PAIRED_PAGE: &str = "paired";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListQuery {
    after: String,
    in_view_ms: u64,
}

#[derive(Deserialize)]
struct SecretPath {
    secret: String,
}

pub fn inbox_routes(inbox: Inbox, secrets: InboxSecrets, links: Links) -> Router {
    let envelope = async |State(inbox): State<Inbox>, Path((secret, id)): Path<(String, String)>| {
        // The URL is relative to the page, so that it works behind a proxy that adds a prefix.
        let submit_url = format!("{secret}/elicit/submit");
        let credential = Credential { key: SecretHash::from_id(&id), role: Role::Person };
        let round = inbox.rounds.get_to_show(credential).await?;
        let snapshot = inbox.rounds.state_for_panel(credential.key, WatchQuery::with_all_entries()).await?;
        Ok::<_, ApiError>(Json(round.envelope(id, submit_url, snapshot).to_value()))
    };
    let list = async |State(inbox): State<Inbox>, Query(query): Query<ListQuery>| {
        inbox.list_after(&query.after, Duration::from_millis(query.in_view_ms)).await
    };
    let dismiss = async |State(inbox): State<Inbox>, Path((_, id)): Path<(String, String)>| {
        Pauses::next_to(&inbox.rounds.store.locks)
            .map(|pauses| pauses.dismiss(&id))
            .map_err(ApiError::internal)
    };
    let pair = async |State(secrets): State<InboxSecrets>, body: Body| {
        let secret = secrets.pair(body.json["code"].as_str().unwrap_or_default()).await?;
        secret.map(|secret| Json(json!({ "secret": secret }))).ok_or_else(not_found)
    };
    let pairing = get(async || Html(page::inbox())).post(pair).with_state(secrets.clone());
    let admit = move |Path(SecretPath { secret }): Path<SecretPath>, request: Request, next: Next| {
        let (secrets, links) = (secrets.clone(), links.clone());
        async move {
            if !secrets.is_valid(&secret).await? {
                let headers = request.headers();
                let is_for_a_person = headers
                    .get(header::ACCEPT)
                    .is_some_and(|types| types.as_bytes().starts_with(b"text/html"));
                let page = || {
                    is_for_a_person
                        .then(|| (StatusCode::NOT_FOUND, DeadLink::Unknown.page(headers)).into_response())
                };
                return one_time_link::redeem(&links, request.method(), headers, &secret)
                    .or_else(page)
                    .ok_or_else(not_found);
            }
            let response = next.run(request).await;
            // A device may have been revoked while it waited for news.
            if secrets.is_valid(&secret).await? { Ok(response) } else { Err(not_found()) }
        }
    };
    let routes = Router::new()
        .route("/", get(async || Html(page::inbox())))
        .route("/rounds", get(list))
        .route("/rounds/{id}", get(envelope))
        .route("/pauses/{id}", delete(dismiss))
        .with_state(inbox.clone())
        .merge(answer_routes_by_id(inbox.rounds.clone()))
        .route_layer(middleware::from_fn(admit));
    Router::new()
        .route("/inbox/assets/{hash}/{name}", get(asset))
        .route(&format!("/inbox/{PAIRED_PAGE}"), pairing)
        .nest("/inbox/{secret}", routes)
        .merge(health_route(inbox.rounds.store))
}
