//! The error of an HTTP route or an MCP tool. Both report it with the same status and text.

use askpanel_core::Report;
use askpanel_core::round::{Closure, RoundStatus};
use askpanel_system::Failure;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

#[derive(Debug)]
pub struct ApiError {
    pub status: StatusCode,
    pub errors: Vec<String>,
    /// Why the round was closed, if that is what caused the error.
    pub closure: Option<Closure>,
}

impl ApiError {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, errors: vec![reason.into()], closure: None }
    }

    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn bad_requests(errors: Vec<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, errors, closure: None }
    }

    pub fn approval_needs_person() -> Self {
        Self::new(
            StatusCode::FORBIDDEN,
            "this round is an approval, which only the person can answer: through its own link, or in `askpanel inbox`",
        )
    }

    pub fn internal(error: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the server failed: {error}"))
    }

    /// Turns a report into an error. `within` is the JSON Pointer to the value that the report is about.
    pub fn from_report(status: StatusCode, within: &str, report: Report) -> Self {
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
            Closure::AnsweredInTerminal => "this was answered in the agent's own dialog",
        };
        Self { closure: Some(closure), ..Self::new(StatusCode::GONE, reason) }
    }

    /// Returns `{ok: false, errors}`, with `roundStatus` if the round is closed.
    pub fn to_value(&self) -> Value {
        let mut body = json!({ "ok": false, "errors": self.errors });
        self.closure
            .iter()
            .for_each(|closure| body["roundStatus"] = RoundStatus::Closed(*closure).as_str().into());
        body
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Other(reason) => Self::new(StatusCode::SERVICE_UNAVAILABLE, reason),
            _ => Self::internal("it could not go on"),
        }
    }
}

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        Self::Other(error.errors.concat())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(self.to_value())).into_response()
    }
}
