//! The request in a call to a server, which stores answers and so takes no secret.

use askpanel_core::Report;
use askpanel_core::internal::{Dialect, Request, decode, member};
use axum::http::StatusCode;
use serde_json::Value;

use crate::refusal::Refusal;

pub fn ask_set(arguments: &Value) -> Result<Request, Refusal> {
    let set = arguments.get("askSet").ok_or_else(|| {
        Refusal::bad_request(
            r#"/askSet: missing; add it, as in "askSet": {"specVersion": "0.1.0", "asks": […]}"#,
        )
    })?;
    storable(Request::from_field(set.clone(), Dialect::AskSet), "/askSet", |at| {
        format!("/askSet/asks/{at}/spec/secret")
    })
}

/// `{request, dialect?}`, or else `{askSet}`. `bytes` are what the body was parsed from.
pub fn any_request(body: &Value, bytes: &[u8]) -> Result<Request, Refusal> {
    let Some(request) = body.get("request").filter(|_| body.get("askSet").is_none()) else {
        return ask_set(body);
    };
    let name = Some(&body["dialect"]).filter(|name| !name.is_null());
    let dialect = name.map(|name| Dialect::named(name.as_str().unwrap_or_default())).transpose();
    let dialect = dialect.map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, "/dialect", report))?;
    // As text, a tool's call keeps every digit.
    let written = request.get("toolName").and_then(|_| member(&decode(bytes).ok()?, "request"));
    storable(
        Request::from_value(written.map_or_else(|| request.clone(), Value::from), dialect),
        "/request",
        |_| "/request".to_owned(),
    )
}

pub fn questionnaire(arguments: &Value) -> Result<Request, Refusal> {
    storable(Request::from_field(arguments.clone(), Dialect::Questions), "", |at| {
        format!("/questions/{at}/isSecret")
    })
}

fn storable(
    request: Result<Request, Report>,
    path: &str,
    secret_path: fn(usize) -> String,
) -> Result<Request, Refusal> {
    let request = request
        .and_then(Request::if_checkable)
        .map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, path, report))?;
    let secrets = request.set.asks().iter().enumerate().filter(|(_, ask)| ask.is_secret());
    let refuse = |(at, _)| {
        format!("{}: a server stores answers, so it takes no secret; use `askpanel ask`", secret_path(at))
    };
    let errors: Vec<String> = secrets.map(refuse).collect();
    if errors.is_empty() { Ok(request) } else { Err(Refusal::bad_requests(errors)) }
}
