//! The request in a call to a server, which stores answers and so takes no secret.

use askpanel_core::internal::{Dialect, Request};
use axum::http::StatusCode;
use serde_json::Value;

use crate::refusal::Refusal;

pub fn ask_set(arguments: &Value) -> Result<Request, Refusal> {
    let set = arguments.get("askSet").ok_or_else(|| {
        Refusal::bad_request(
            r#"/askSet: missing; add it, as in "askSet": {"specVersion": "0.1.0", "asks": […]}"#,
        )
    })?;
    storable(set, Dialect::AskSet, "/askSet", |at| format!("/askSet/asks/{at}/spec/secret"))
}

pub fn questionnaire(arguments: &Value) -> Result<Request, Refusal> {
    storable(arguments, Dialect::Questions, "", |at| format!("/questions/{at}/isSecret"))
}

fn storable(
    value: &Value,
    dialect: Dialect,
    path: &str,
    secret_path: fn(usize) -> String,
) -> Result<Request, Refusal> {
    let request = Request::from_field(value.clone(), dialect)
        .map_err(|report| Refusal::of(StatusCode::BAD_REQUEST, path, report))?;
    let secrets = request.set.asks().iter().enumerate().filter(|(_, ask)| ask.kind.is_secret());
    let refuse = |(at, _)| {
        format!("{}: a server stores answers, so it takes no secret; use `askpanel ask`", secret_path(at))
    };
    let errors: Vec<String> = secrets.map(refuse).collect();
    if errors.is_empty() { Ok(request) } else { Err(Refusal::bad_requests(errors)) }
}
