//! The files that a served page fetches. They are the same for every round, and hold nothing of any.

use std::io::Read;

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;

use crate::page::Asset;
use crate::refusal::Refusal;

pub(super) async fn asset(
    Path((hash, name)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response, Refusal> {
    let Asset { media_type, gzipped } = Asset::find(&hash, &name).ok_or_else(|| {
        Refusal::new(StatusCode::NOT_FOUND, "this askpanel has no such file; reload the page")
    })?;
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    if accepts_gzip(&request) {
        return Ok((headers, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response());
    }
    let mut plain = Vec::new();
    GzDecoder::new(gzipped).read_to_end(&mut plain).map_err(Refusal::internal)?;
    Ok((headers, plain).into_response())
}

/// Browsers list it without a weight. Any other client gets the plain file, which is always right.
fn accepts_gzip(request: &HeaderMap) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|accepted| accepted.split(',').any(|coding| coding.trim() == "gzip"))
}
