//! Where a link that works once arrives.

use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};

use crate::links::Links;

const USED: &str = "askpanel: this link works once, and it has been used. If that was not you, another program has \
                    opened it. `askpanel inbox` shows all that is waiting.";

/// The response, if the secret is that of such a link.
pub(super) fn redeem(links: &Links, method: &Method, secret: &str) -> Option<Response> {
    Some(match Some(secret).filter(|_| method == Method::GET).and_then(|secret| links.redeem(secret))? {
        // Relative, so that it holds behind a proxy's prefix.
        Some(lasting) => Redirect::to(&lasting).into_response(),
        None => (StatusCode::GONE, USED).into_response(),
    })
}
