//! Serves the files that a page fetches. They are the same for every round, so they need no secret.

use std::io::Read;

use askpanel_assets::Asset;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;

use crate::api::ApiError;

pub(super) async fn asset(
    Path((hash, name)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let Asset { media_type, gzipped, brotli } = Asset::find(&hash, &name).ok_or_else(|| {
        ApiError::new(StatusCode::NOT_FOUND, "this askpanel has no such file; reload the page")
    })?;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    if let Some(brotli) = brotli.filter(|_| accepts(&request, "br")) {
        return Ok((headers, [(header::CONTENT_ENCODING, "br")], brotli).into_response());
    }
    if accepts(&request, "gzip") {
        return Ok((headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response());
    }
    let mut plain = Vec::new();
    GzDecoder::new(gzipped).read_to_end(&mut plain).map_err(ApiError::internal)?;
    Ok((headers, plain).into_response())
}

/// Browsers list encodings without weights, so weights are not parsed. Any other client gets the plain file.
fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|accepted| accepted.split(',').any(|coding| coding.trim() == encoding))
}
