//! What the reply to a request has a place for. A panel offers just that.

/// What a dialect can carry. The default is that of an AskSet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// The person may add a note to an ask.
    pub notes: bool,
    /// An optional ask may be left for later.
    pub deferring: bool,
    /// A required ask may be skipped while others are answered.
    pub skipping_required: bool,
    /// Pressing Esc, losing the panel, opening a link and submitting nothing are each a reply: an `Ending`.
    pub reply_on_dismissal: bool,
    /// An ask that may be left empty is labelled as optional, and can be skipped.
    pub optional_asks: bool,
    /// A value that is only worth a warning, such as a time without an offset, may be sent.
    pub imperfect_values: bool,
}

impl Capabilities {
    /// A batch of questions, of which any may be passed over or remarked on.
    pub const QUESTIONS: Self = Self {
        notes: true,
        deferring: true,
        skipping_required: true,
        reply_on_dismissal: false,
        optional_asks: true,
        imperfect_values: true,
    };

    /// Another protocol's dialog, which is filled in as a whole or left, and has a checker of its own.
    pub const DIALOG: Self = Self {
        notes: false,
        deferring: false,
        skipping_required: false,
        reply_on_dismissal: true,
        optional_asks: true,
        imperfect_values: false,
    };
}

impl Default for Capabilities {
    fn default() -> Self {
        Self::QUESTIONS
    }
}
