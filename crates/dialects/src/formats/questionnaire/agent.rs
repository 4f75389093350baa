/// Whose form of a questionnaire it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agent {
    /// Any of the others. It gets pi's reply, without pi's limits.
    Any,
    Pi,
    Claude,
    Codex,
    Gemini,
    Opencode,
}
