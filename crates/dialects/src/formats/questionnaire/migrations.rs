//! The rows that the first release gave a question, by which its drafts are read.

use askpanel_core::json::Log;
use askpanel_core::{AskSet, Vocabulary};
use serde_json::Value;

use super::{Agent, TypedRows, to_set};
use crate::repair::is_other;

/// Any label like "Other" was the typed row, and `isOther` meant nothing.
const FIRST_ROWS: TypedRows = TypedRows {
    is_offered: |_| true,
    stands_for_it: |option| is_other(option["label"].as_str().unwrap_or_default()),
};

/// The set that the first release made of a request, unless that is the `current` one.
pub(super) fn former_set(
    request: &Value,
    agent: Agent,
    current: &Value,
    vocabulary: &Vocabulary,
) -> Option<AskSet> {
    let former =
        to_set(Log::default().root(request), agent, &FIRST_ROWS).filter(|former| former != current)?;
    AskSet::read(former, vocabulary, Log::default()).ok()
}
