//! Mends the slips that models make in writing a request, with a warning for each.
//!
//! What could mean two things is left for the reader to refuse.

mod ask_set;
mod dialogs;
mod examples;
mod questionnaire;
mod shape;

use serde_json::Value;

pub(crate) use self::ask_set::ask_set;
pub(crate) use self::dialogs::{approval, mcp_form};
pub(crate) use self::examples::add_examples;
pub(crate) use self::questionnaire::{is_other, questionnaire};
use crate::Report;
use crate::json::{self, Log};

/// Reads JSON text, also from inside a Markdown fence.
pub(crate) fn parse(text: &str, path: &str, log: &Log) -> Result<Value, Report> {
    let fenced = text
        .trim_start_matches('\u{feff}')
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"));
    let Some(fenced) = fenced else { return json::parse(text) };
    let value = json::parse(
        fenced.trim_start_matches(|c: char| c == '`' || c.is_ascii_alphanumeric()).trim_end_matches('`'),
    )?;
    note(log, path, "took the JSON out of its Markdown fence");
    Ok(value)
}

/// Parses a string that holds an object or a list, where one of those belongs.
pub(crate) fn unquote(value: &mut Value, path: &str, log: &Log) {
    let Value::String(text) = value else { return };
    if let Some(inner) = parse(text, path, log).ok().filter(|inner| inner.is_object() || inner.is_array()) {
        *value = inner;
        note(log, path, "parsed the JSON in this string; send it unquoted");
    }
}

/// Wraps a bare list, or a lone item that has one of `marks`, as `{key: […]}`.
fn wrap_root(value: &mut Value, key: &str, marks: &[&str], log: &Log) {
    let is_lone = value.get(key).is_none() && marks.iter().any(|mark| value.get(mark).is_some());
    if is_lone || value.is_array() {
        let list = if is_lone { Value::Array(vec![value.take()]) } else { value.take() };
        *value = json::object(vec![(key, list)]);
        note(log, "", &format!("wrapped this as {{\"{key}\": […]}}"));
    }
}

/// The objects in the list under a key, each with its path.
fn objects<'a>(owner: &'a mut Value, key: &'a str) -> impl Iterator<Item = (String, &'a mut Value)> {
    let items = owner.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().enumerate();
    items.filter(|(_, item)| item.is_object()).map(move |(at, item)| (format!("/{key}/{at}"), item))
}

fn fill(owner: &mut Value, path: &str, key: &str, value: Value, log: &Log) {
    if owner.is_object() && owner[key].is_null() {
        note(log, &format!("{path}/{key}"), &format!("filled in {value}"));
        owner[key] = value;
    }
}

fn note(log: &Log, path: &str, what: &str) {
    log.warn(path, &format!("repaired: {what}"));
}
