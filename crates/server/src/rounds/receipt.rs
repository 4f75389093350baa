//! A receipt: the asker's report on what came of the answers.

use askpanel_core::round::ReceiptStatus;
use serde_json::{Value, json};

use crate::api::ApiError;

const MAX_BYTES: usize = 64 << 10;

/// The asker's report on what came of the answers, which the panel shows to the person.
#[derive(Clone)]
pub struct Receipt {
    pub(super) status: ReceiptStatus,
    message: String,
    errors: Value,
}

impl Receipt {
    /// Says that the answers took effect.
    pub fn done(message: impl Into<String>) -> Self {
        Self { status: ReceiptStatus::Done, message: message.into(), errors: Value::Null }
    }

    /// Says that the answers did not take effect.
    pub fn failed(message: impl Into<String>) -> Self {
        Self { status: ReceiptStatus::Failed, ..Self::done(message) }
    }

    /// Reads `{status, message?, errors?}`.
    pub(crate) fn read(body: &Value) -> Result<Self, ApiError> {
        let refuse = |reason: &str| Err(ApiError::bad_request(reason));
        let status = match body["status"].as_str() {
            Some("done") => ReceiptStatus::Done,
            Some("failed") => ReceiptStatus::Failed,
            Some("again") => ReceiptStatus::Again,
            _ => return refuse(r#"/status: expected "done", "failed" or "again""#),
        };
        let (message, errors) = (&body["message"], &body["errors"]);
        let is_error = |error: &Value| error.is_string() || error["message"].is_string();
        let receipt =
            Self { status, message: message.as_str().unwrap_or_default().to_owned(), errors: errors.clone() };
        if !message.is_null() && !message.is_string() {
            refuse("/message: expected a string")
        } else if !errors.is_null() && !errors.as_array().is_some_and(|errors| errors.iter().all(is_error)) {
            refuse("/errors: expected a list of strings, or of {path, message}")
        } else if status == ReceiptStatus::Again && receipt.message.trim().is_empty() && errors[0].is_null() {
            refuse(r#"with "again", give "errors" or a "message", so that the person knows what to change"#)
        } else if receipt.stored().len() > MAX_BYTES {
            refuse("the receipt is over the limit of 64 KiB; shorten it")
        } else {
            Ok(receipt)
        }
    }

    pub(crate) fn asks_again(&self) -> bool {
        self.status == ReceiptStatus::Again
    }

    pub(super) fn stored(&self) -> String {
        json!({ "message": self.message, "errors": self.errors }).to_string()
    }
}
