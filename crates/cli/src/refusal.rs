//! Why a server will not do what was asked. HTTP and MCP say it with the same status and words.

use askpanel_core::Report;
use askpanel_core::internal::{Closure, RoundStatus};
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::failure::Failure;

#[derive(Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub errors: Vec<String>,
    /// Why the round ended without answers, if that is the reason.
    pub closure: Option<Closure>,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, errors: vec![reason.into()], closure: None }
    }

    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn bad_requests(errors: Vec<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, errors, closure: None }
    }

    pub fn only_the_person() -> Self {
        Self::new(
            StatusCode::FORBIDDEN,
            "this round is an approval, which only the person can answer: through its own link, or in `askpanel inbox`",
        )
    }

    pub fn internal(error: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the server failed: {error}"))
    }

    /// `within` is the pointer to the document that the report is about.
    pub fn of(status: StatusCode, within: &str, report: Report) -> Self {
        let line = |mut problem: askpanel_core::Problem| {
            problem.path.insert_str(0, within);
            problem.to_string()
        };
        Self { status, errors: report.errors.into_iter().map(line).collect(), closure: None }
    }

    pub fn closed(closure: Closure) -> Self {
        let reason = match closure {
            Closure::Withdrawn => "this round was withdrawn",
            Closure::Expired => "this round has expired; ask again",
            Closure::AskerGone => "the command that asked this has stopped",
        };
        Self { closure: Some(closure), ..Self::new(StatusCode::GONE, reason) }
    }

    /// `{ok: false, errors}`, with the status of a round that is closed.
    pub fn to_value(&self) -> Value {
        let mut body = json!({ "ok": false, "errors": self.errors });
        self.closure
            .iter()
            .for_each(|closure| body["roundStatus"] = RoundStatus::Closed(*closure).as_str().into());
        body
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Other(reason) => Self::new(StatusCode::SERVICE_UNAVAILABLE, reason),
            _ => Self::internal("it could not go on"),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Other(refusal.errors.concat())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.to_value())).into_response()
    }
}
