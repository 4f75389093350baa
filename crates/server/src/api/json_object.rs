//! Builds a JSON object from parts that are JSON text already. Parsing those could round their numbers.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::Value;

pub struct JsonObject(String);

/// The value must be an object with at least one member.
impl From<Value> for JsonObject {
    fn from(object: Value) -> Self {
        Self(object.to_string())
    }
}

impl JsonObject {
    pub fn from_text(object: String) -> Self {
        Self(object)
    }

    /// Adds a member, if there is a value.
    pub fn with_text(mut self, name: &'static str, json: Option<&str>) -> Self {
        if let Some(json) = json {
            self.0.insert_str(self.0.len() - 1, &format!(",\"{name}\":{json}"));
        }
        self
    }

    pub fn into_text(self) -> String {
        self.0
    }
}

impl IntoResponse for JsonObject {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}
