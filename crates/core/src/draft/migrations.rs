//! Reading the drafts that earlier releases stored.

use serde_json::Value;

use crate::form::{AskId, Edit, Form};
use crate::{Ask, AskSet};

/// Whether this is a draft in plain text, as a browser's storage held them before they were encrypted.
pub fn is_unencrypted(stored: &str) -> bool {
    super::read(stored).is_some()
}

/// The key under which an earlier release kept a draft for the same request, if it asked with other options.
pub fn former_key(scope: &str, set: &AskSet) -> Option<String> {
    Some(super::key(scope, set.former.as_ref()?))
}

/// Enters a draft from under that key, and returns the asks that changed.
pub fn restore_former(form: &mut Form, draft: &str) -> Vec<AskId> {
    let Some(former) = form.set().former.clone() else { return Vec::new() };
    let mut former = Form::new(former, form.decimal_mark());
    super::restore(&mut former, draft);
    form.inherit(&former)
}

/// A tool's argument that is a list now was edited as JSON in 0.1.0. A text that makes no rows is kept as its note.
pub(super) fn json_as_rows(ask: &Ask, stored: &Value) -> Option<Edit> {
    let text = stored["text"].as_str().filter(|_| ask.kind.items().is_some())?;
    let rows = ask.argument.as_ref()?.rows_of_json(text).and_then(|rows| ask.input_for(&rows));
    Some(rows.map_or_else(|| Edit::Note(text.to_owned()), Edit::Set))
}

/// The same for a stored answer.
pub(crate) fn json_answer_as_rows(ask: &Ask, answer: &Value) -> Option<Value> {
    let rows = ask.argument.as_ref()?.rows_of_json(answer["value"].as_str()?)?;
    let mut answer = answer.clone();
    answer["value"] = rows;
    Some(answer)
}
