//! Logs and counts each request.

use std::time::Instant;

use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::middleware::{self, Next};
use axum::response::Response;

use crate::telemetry;

pub fn with_log(routes: Router) -> Router {
    routes.layer(middleware::from_fn(log))
}

async fn log(request: Request, next: Next) -> Response {
    // The path itself may hold a secret.
    let (route, method, start) =
        (request.extensions().get::<MatchedPath>().cloned(), request.method().clone(), Instant::now());
    let response = next.run(request).await;
    telemetry::request_served(
        &method,
        route.as_ref().map_or("unknown", MatchedPath::as_str),
        response.status(),
        start.elapsed(),
    );
    response
}
