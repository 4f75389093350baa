//! Handles a visit to a one-time link.

use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};

use super::dead_link::DeadLink;
use crate::browser::Links;

/// Returns the redirect for a one-time link, or an error page if it was used before. Returns `None` for any
/// other secret.
pub(super) fn redeem(links: &Links, method: &Method, headers: &HeaderMap, secret: &str) -> Option<Response> {
    Some(match Some(secret).filter(|_| method == Method::GET).and_then(|secret| links.redeem(secret))? {
        // The URL is relative, so that it works behind a proxy that adds a prefix.
        Some(permanent) => Redirect::to(&permanent).into_response(),
        None => (StatusCode::GONE, DeadLink::Used.page(headers)).into_response(),
    })
}
