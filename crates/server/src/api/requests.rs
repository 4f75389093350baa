//! Reads the request from the arguments of a call. Secret asks are refused, because a server stores answers.

use askpanel_core::Report;
use askpanel_core::json::decode;
use askpanel_core::json::verbatim::member;
use askpanel_dialects::{Dialect, Request};
use axum::http::StatusCode;
use serde_json::Value;

use super::error::ApiError;

pub fn ask_set(arguments: &Value) -> Result<Request, ApiError> {
    let set = arguments.get("askSet").ok_or_else(|| {
        ApiError::bad_request(
            r#"/askSet: missing; add it, as in "askSet": {"specVersion": "0.1.0", "asks": […]}"#,
        )
    })?;
    check_storable(Request::from_field(set.clone(), Dialect::AskSet), "/askSet", |at| {
        format!("/askSet/asks/{at}/spec/secret")
    })
}

/// Reads `{request, dialect?}` or `{askSet}`. `bytes` are the unparsed body.
pub fn any_request(body: &Value, bytes: &[u8]) -> Result<Request, ApiError> {
    let Some(request) = body.get("request").filter(|_| body.get("askSet").is_none()) else {
        return ask_set(body);
    };
    let name = Some(&body["dialect"]).filter(|name| !name.is_null());
    let dialect = name.map(|name| Dialect::named(name.as_str().unwrap_or_default())).transpose();
    let dialect =
        dialect.map_err(|report| ApiError::from_report(StatusCode::BAD_REQUEST, "/dialect", report))?;
    let mut read = Request::from_value(request.clone(), dialect);
    // Calls are read once more from their text, because parsing it may have rounded their numbers.
    if read.as_ref().is_ok_and(|read| !read.set.calls().is_empty() && !request.is_string())
        && let Some(text) = decode(bytes).ok().and_then(|body| member(&body, "request"))
    {
        read = Request::from_value(text.into(), dialect);
    }
    check_storable(read, "/request", |_| "/request".to_owned())
}

pub fn questionnaire(arguments: &Value) -> Result<Request, ApiError> {
    check_storable(Request::from_field(arguments.clone(), Dialect::Questions), "", |at| {
        format!("/questions/{at}/isSecret")
    })
}

fn check_storable(
    request: Result<Request, Report>,
    path: &str,
    secret_path: fn(usize) -> String,
) -> Result<Request, ApiError> {
    let request = request
        .and_then(Request::if_checkable)
        .map_err(|report| ApiError::from_report(StatusCode::BAD_REQUEST, path, report))?;
    let secrets = request.set.asks().iter().enumerate().filter(|(_, ask)| ask.is_secret());
    let refuse = |(at, _)| {
        format!("{}: a server stores answers, so it takes no secret; use `askpanel ask`", secret_path(at))
    };
    let errors: Vec<String> = secrets.map(refuse).collect();
    if errors.is_empty() { Ok(request) } else { Err(ApiError::bad_requests(errors)) }
}
