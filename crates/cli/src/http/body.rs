//! A JSON body, read as a file is, whatever its content type.

use askpanel_core::internal::parse_bytes;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde_json::Value;

use super::guard::too_large;
use crate::refusal::Refusal;

pub(super) struct Body {
    pub(super) json: Value,
    /// They have digits that `json` may have lost.
    pub(super) bytes: Bytes,
}

impl Body {
    pub(super) fn token(&self) -> Result<&str, Refusal> {
        self.json["token"].as_str().ok_or_else(|| Refusal::bad_request("/token: expected the round's token"))
    }
}

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                status => Refusal::new(status, rejection.body_text()),
            })?;
        let json = parse_bytes(&bytes).map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, "", report))?;
        Ok(Self { json, bytes })
    }
}
