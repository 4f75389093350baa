//! The inbox's routes. All but its page's files are under one of its secrets.

use axum::extract::{Path, Query, Request, State};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use super::assets::asset;
use super::guard::nothing_here;
use super::once;
use super::panels::answer_routes_by_id;
use crate::inbox::Inbox;
use crate::links::Links;
use crate::page;
use crate::refusal::Refusal;
use crate::rounds::{Holder, InboxKeys, Key, Pass, Watch};

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    after: String,
}

#[derive(Deserialize)]
struct Under {
    secret: String,
}

pub fn inbox_routes(inbox: Inbox, keys: InboxKeys, links: Links) -> Router {
    let envelope = async |State(inbox): State<Inbox>, Path((secret, id)): Path<(String, String)>| {
        // Relative to the page, so that it holds behind a proxy's prefix.
        let submit_url = format!("{secret}/elicit/submit");
        let pass = Pass { key: Key::of_id(&id), holder: Holder::Person };
        let round = inbox.rounds.get_to_show(pass).await?;
        let standing = inbox.rounds.standing(pass.key, Watch::for_everything()).await?;
        Ok::<_, Refusal>(Json(round.envelope(id, submit_url, standing).to_value()))
    };
    let list =
        async |State(inbox): State<Inbox>, Query(seen): Query<Seen>| inbox.list_after(&seen.after).await;
    let admit = move |Path(Under { secret }): Path<Under>, request: Request, next: Next| {
        let other = (!keys.admit(&secret)).then(|| {
            once::redeem(&links, request.method(), &secret).unwrap_or_else(|| nothing_here().into_response())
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
