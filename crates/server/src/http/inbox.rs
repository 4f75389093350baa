//! The inbox's routes. All of them, except the page's assets, have an inbox secret in their path.

use askpanel_assets::page;
use axum::extract::{Path, Query, Request, State};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use super::assets::asset;
use super::guard::not_found;
use super::one_time_link;
use super::panels::answer_routes_by_id;
use crate::api::ApiError;
use crate::browser::Links;
use crate::inbox::Inbox;
use crate::rounds::{Credential, Role, WatchQuery};
use crate::store::{InboxSecrets, SecretHash};

#[derive(Deserialize)]
struct ListQuery {
    #[serde(default)]
    after: String,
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
    let list =
        async |State(inbox): State<Inbox>, Query(seen): Query<ListQuery>| inbox.list_after(&seen.after).await;
    let admit = move |Path(SecretPath { secret }): Path<SecretPath>, request: Request, next: Next| {
        let other = (!secrets.is_valid(&secret)).then(|| {
            one_time_link::redeem(&links, request.method(), &secret)
                .unwrap_or_else(|| not_found().into_response())
        });
        async move {
            match other {
                Some(response) => response,
                None => next.run(request).await,
            }
        }
    };
    let routes = Router::new()
        .route("/", get(async || Html(page::inbox())))
        .route("/rounds", get(list))
        .route("/rounds/{id}", get(envelope))
        .with_state(inbox.clone())
        .merge(answer_routes_by_id(inbox.rounds))
        .route_layer(middleware::from_fn(admit));
    Router::new().route("/inbox/assets/{hash}/{name}", get(asset)).nest("/inbox/{secret}", routes)
}
