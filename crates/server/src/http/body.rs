//! Reads a request's body as JSON, whatever its content type, by the same rules as a file.

use askpanel_core::json::parse_bytes;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde_json::Value;

use super::guard::too_large;
use crate::api::ApiError;

pub(super) struct Body {
    pub(super) json: Value,
    /// The unparsed body. Its numbers have digits that `json` may have lost.
    pub(super) bytes: Bytes,
}

impl Body {
    pub(super) fn token(&self) -> Result<&str, ApiError> {
        self.json["token"].as_str().ok_or_else(|| ApiError::bad_request("/token: expected the round's token"))
    }
}

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                status => ApiError::new(status, rejection.body_text()),
            })?;
        let json = parse_bytes(&bytes)
            .map_err(|report| ApiError::from_report(StatusCode::BAD_REQUEST, "", report))?;
        Ok(Self { json, bytes })
    }
}
