use serde_json::Value;

/// What the person has made of a tool's call.
pub(super) enum Verdict {
    /// With the input that they allow, and what the model must know of it. That may be empty.
    Allow {
        input: Value,
        news: String,
    },
    Deny(String),
}
