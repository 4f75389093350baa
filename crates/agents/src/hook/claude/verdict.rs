use serde_json::Value;

/// The person's decision on a tool call.
pub(super) enum Verdict {
    /// The call may run with this input. The note, which may be empty, tells the model what the person changed or said.
    Allow {
        input: Value,
        note_for_model: String,
    },
    Deny(String),
}
