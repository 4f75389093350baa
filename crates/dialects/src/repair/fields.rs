//! The small changes that repairs are made of.

use askpanel_core::json::{self, Log};
use serde_json::Value;

use super::limits::most_under;

/// Wraps a bare list, or a lone item that has one of `marks`, as `{key: […]}`.
pub(super) fn wrap_root(value: &mut Value, key: &str, marks: &[&str], log: &Log) {
    let is_lone = value.get(key).is_none() && marks.iter().any(|mark| value.get(mark).is_some());
    if is_lone || value.is_array() {
        let list = if is_lone { Value::Array(vec![value.take()]) } else { value.take() };
        *value = json::object(vec![(key, list)]);
        log_repair(log, "", &format!("wrapped this as {{\"{key}\": […]}}"));
    }
}

/// The objects in the list under a key, each with its path. None, if they are too many to be taken.
pub(super) fn objects<'a>(
    owner: &'a mut Value,
    key: &'a str,
) -> impl Iterator<Item = (String, &'a mut Value)> {
    let items = owner
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .filter(|items| most_under(key).is_none_or(|most| items.len() <= most))
        .into_iter()
        .flatten()
        .enumerate();
    items.filter(|(_, item)| item.is_object()).map(move |(at, item)| (format!("/{key}/{at}"), item))
}

pub(super) fn fill(owner: &mut Value, path: &str, key: &str, value: Value, log: &Log) {
    if owner.is_object() && owner[key].is_null() {
        log_repair(log, &format!("{path}/{key}"), &format!("filled in {value}"));
        owner[key] = value;
    }
}

pub(super) fn log_repair(log: &Log, path: &str, what: &str) {
    log.warn(path, &format!("repaired: {what}"));
}
