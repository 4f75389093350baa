//! The inbox's routes. All but its page's files are under its secret.

use axum::extract::{Path, Query, State};
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};

use super::assets::asset;
use super::routes::answer_routes_by_id;
use crate::inbox::Inbox;
use crate::page;
use crate::refusal::Refusal;
use crate::rounds::Key;

#[derive(serde::Deserialize)]
struct Seen {
    #[serde(default)]
    after: String,
}

pub fn inbox_routes(inbox: Inbox, secret: &str) -> Router {
    // Relative to the page, so that it holds behind a proxy's prefix.
    let submit_url = format!("{secret}/elicit/submit");
    let envelope = async move |State(inbox): State<Inbox>, Path(id): Path<String>| {
        Ok::<_, Refusal>(Json(inbox.rounds.get(Key::of_id(&id)).await?.envelope(id, submit_url).to_value()))
    };
    let list =
        async |State(inbox): State<Inbox>, Query(seen): Query<Seen>| inbox.list_after(&seen.after).await;
    let routes = Router::new()
        .route("/", get(async || Html(page::inbox())))
        .route("/rounds", get(list))
        .route("/rounds/{id}", get(envelope))
        .with_state(inbox.clone())
        .merge(answer_routes_by_id(inbox.rounds));
    Router::new().route("/inbox/assets/{hash}/{name}", get(asset)).nest(&format!("/inbox/{secret}"), routes)
}
