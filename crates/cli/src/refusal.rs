//! Why a server will not do what was asked. HTTP and MCP say it with the same status and words.

use askpanel_core::Report;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub errors: Vec<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, errors: vec![reason.into()] }
    }

    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn bad_requests(errors: Vec<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, errors }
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
        Self { status, errors: report.errors.into_iter().map(line).collect() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "ok": false, "errors": self.errors }))).into_response()
    }
}
