//! What every request passes through: the checks of its host, origin, size and API key, the limit on guessing, and the log.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use askpanel_assets::page;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use axum::Router;
use axum::extract::{DefaultBodyLimit, MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer, ExposeHeaders};

use super::guessing::GuessLimit;
use super::health::HEALTH_PATH;
use crate::api::ApiError;
use crate::telemetry;

/// Who may call the server, apart from its own pages and the programs of its machine.
#[derive(Clone, Default)]
pub struct Access {
    /// The origin of the public URL.
    pub public_origin: Option<String>,
    /// Other pages that may call the server. `null` is the origin of a page opened from a file.
    pub origins: Vec<String>,
    /// Other names of the server, such as that of a service in a cluster.
    pub hosts: Vec<String>,
    /// A caller who has one of these may try any number of tokens.
    pub api_keys: Arc<[String]>,
}

/// Returns the origin of an http or https URL, as a browser writes it.
pub fn origin_of(url: &str) -> Option<String> {
    let uri: Uri = url.parse().ok()?;
    let default_port = match uri.scheme_str()? {
        "http" => 80,
        "https" => 443,
        _ => return None,
    };
    let port = uri
        .port_u16()
        .filter(|port| *port != default_port)
        .map(|port| format!(":{port}"))
        .unwrap_or_default();
    Some(format!("{}://{}{port}", uri.scheme_str()?, uri.host()?.to_ascii_lowercase()))
}

impl Access {
    /// Refuses a foreign name that resolves to this machine, as in DNS rebinding. Any port is allowed, so
    /// that port forwarding works.
    fn admits_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let public: Option<Uri> = self.public_origin.as_ref().and_then(|origin| origin.parse().ok());
        name.eq_ignore_ascii_case("localhost")
            || self.hosts.iter().any(|known| known.eq_ignore_ascii_case(name))
            || name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
            || public
                .is_some_and(|public| public.host().is_some_and(|public| public.eq_ignore_ascii_case(name)))
    }

    fn check(&self, request: &Request) -> Result<(), ApiError> {
        let headers = request.headers();
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        // A balancer checks a replica under its address, which the operator cannot know in advance.
        if !self.admits_host(host) && request.uri().path() != HEALTH_PATH {
            return Err(ApiError::new(
                StatusCode::FORBIDDEN,
                "this is not a name of the server; use its own link, or start it with --public-url or --allow-host",
            ));
        }
        let is_admitted = |origin: &str| {
            origin.strip_prefix("http://") == Some(host)
                || self.public_origin.iter().chain(&self.origins).any(|known| known == origin)
        };
        if !text(header::ORIGIN).is_none_or(is_admitted) {
            return Err(ApiError::new(
                StatusCode::FORBIDDEN,
                "this request is from another origin; `askpanel serve --allow-origin` admits one",
            ));
        }
        let length = text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
        if length.is_some_and(|length| length > MAX_REQUEST_BYTES as u64) { Err(too_large()) } else { Ok(()) }
    }
}

pub(super) fn too_large() -> ApiError {
    ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is over the limit of 16 MiB; send less at a time")
}

pub(super) fn not_found() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "nothing is here; check that the link is whole")
}

/// Adds all but the check of the API key to all routes, and default security headers to their responses.
pub fn with_guard(routes: Router, access: Access) -> Router {
    // Mirroring is safe, because the guard has already refused every origin that is not allowed.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(ExposeHeaders::any());
    routes
        .fallback(async || not_found())
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        // Each further call of `layer` would cost every waiting request about 1 kB.
        .layer((
            middleware::from_fn_with_state((Arc::new(access), GuessLimit::start()), guard),
            cors,
            DefaultBodyLimit::max(MAX_REQUEST_BYTES),
        ))
}

async fn guard(
    State((access, limit)): State<(Arc<Access>, Arc<GuessLimit>)>,
    request: Request,
    next: Next,
) -> Response {
    // The log gets the route, as the path itself may hold a secret.
    let (route, method, start) =
        (request.extensions().get::<MatchedPath>().cloned(), request.method().clone(), Instant::now());
    let guess =
        presented_key(request.headers(), &access.api_keys).is_none().then(|| limit.guess_in(&request));
    let mut response = match access.check(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    if let Some(guess) = guess {
        limit.apply(guess, &mut response).await;
    }
    telemetry::request_served(
        &method,
        route.as_ref().map_or("unknown", MatchedPath::as_str),
        response.status(),
        start.elapsed(),
    );
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, page::CONTENT_SECURITY_POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (HeaderName::from_static("x-robots-tag"), "noindex"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Refuses a request that came through a proxy. A proxy on this machine would make anyone's request look local.
async fn refuse_forwarded(request: Request, next: Next) -> Result<Response, ApiError> {
    let marks = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];
    if marks.into_iter().any(|name| request.headers().contains_key(name)) {
        let reason = "this request came through a proxy, so the server needs ASKPANEL_API_KEY set to take it";
        return Err(ApiError::new(StatusCode::FORBIDDEN, reason));
    }
    Ok(next.run(request).await)
}

/// Returns the one of these keys that a request has as its bearer token.
pub(super) fn presented_key<'a>(headers: &HeaderMap, keys: &'a [String]) -> Option<&'a String> {
    let (scheme, given) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    // Comparing hashes leaks nothing of a key through timing.
    keys.iter()
        .find(|key| scheme.eq_ignore_ascii_case("bearer") && Sha256::digest(key) == Sha256::digest(given))
}

/// Makes these routes require one of the API keys as a bearer token. Without any, they accept only requests from
/// this machine.
pub fn require_key(routes: Router, keys: Arc<[String]>) -> Router {
    if keys.is_empty() {
        return routes.route_layer(middleware::from_fn(refuse_forwarded));
    }
    routes.route_layer(middleware::from_fn_with_state(
        keys,
        async |State(keys): State<Arc<[String]>>, request: Request, next: Next| {
            if presented_key(request.headers(), &keys).is_some() {
                return next.run(request).await;
            }
            let error = ApiError::new(
                StatusCode::UNAUTHORIZED,
                "send the server's ASKPANEL_API_KEY as a bearer token",
            );
            ([(header::WWW_AUTHENTICATE, "Bearer")], error).into_response()
        },
    ))
}
