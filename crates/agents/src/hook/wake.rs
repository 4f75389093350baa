//! Waits for the answers to a call of askpanel's own tools that has returned without them.

use askpanel_system::Failure;
use serde_json::Value;

use super::session::Session;

/// Returns the message that is to wake the model, once there is one. `result` is what the call returned.
pub fn late_answers(result: &Value, session: &Session) -> Result<Option<String>, Failure> {
    pending_token(result).map_or(Ok(None), |token| session.panel.late_answers(&token))
}

/// An agent passes a result on as its text, as a list of blocks, or whole.
fn pending_token(result: &Value) -> Option<String> {
    match result {
        Value::String(text) => pending_token(&serde_json::from_str(text).ok().filter(Value::is_object)?),
        Value::Array(blocks) => pending_token(&blocks.first()?["text"]),
        Value::Object(fields) if result["pending"] == true => Some(fields.get("token")?.as_str()?.to_owned()),
        Value::Object(fields) => pending_token(fields.get("content")?),
        _ => None,
    }
}
