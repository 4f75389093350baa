//! Rules in the wrong place, or under JSON Schema's name for them, which the spec would have us pass over.
//!
//! They are kept all the same. The set's JSON stays as it is, and so does the verdict on it.

use serde_json::Value;

use crate::Vocabulary;
use crate::json::{self, Fields, Log, Object, Shape};
use crate::kinds::Kind;

const OTHER_NAMES: [(&str, &str); 9] = [
    ("minimum", "min"),
    ("maximum", "max"),
    ("minItems", "min"),
    ("maxItems", "max"),
    ("minLength", "minLen"),
    ("maxLength", "maxLen"),
    ("min_length", "minLen"),
    ("max_length", "maxLen"),
    ("regex", "pattern"),
];

/// The field of a spec that a key stands for.
pub(crate) fn field_meant_by(key: &str, fields: Fields) -> Option<&'static str> {
    let name = OTHER_NAMES.iter().find(|(other, _)| *other == key).map_or(key, |(_, ours)| ours);
    fields.iter().map(|(field, _)| *field).find(|field| *field == name)
}

/// Reads an ask's kind again with such rules, if it has any. Returns those that cannot be kept.
pub(crate) fn keep_rules(ask: &Object, kind: &mut Kind, vocabulary: &Vocabulary) -> Vec<String> {
    let (fields, spec) = (Kind::fields_of(kind.name()).unwrap_or_default(), &ask.node.value["spec"]);
    let (mut mended, mut moved) = (None::<Value>, Vec::new());
    for (owner, within) in [(spec, "/spec"), (ask.node.value, "")] {
        for (key, value) in owner.as_object().into_iter().flatten() {
            let Some(field) = field_meant_by(key, fields) else { continue };
            if (field == key && !within.is_empty()) || value.is_null() || marks_secret(key, value) {
                continue;
            }
            let path = json::pointer(&format!("{}{within}", ask.node.path), key);
            let mended = mended.get_or_insert_with(|| spec.clone());
            if mended[field].is_null() {
                let is_literal = fields
                    .iter()
                    .any(|(name, shape)| *name == field && matches!(shape, Shape::Flag | Shape::Number));
                let unquoted = value.as_str().filter(|_| is_literal).and_then(|text| json::parse(text).ok());
                mended[field] = unquoted.unwrap_or_else(|| value.clone());
                moved.push((path, key.clone(), field));
            } else {
                ask.node.log.warn(&path, &format!("ignored, as \"spec\" has \"{field}\""));
            }
        }
    }
    let Some(mended) = mended.filter(|_| !moved.is_empty()) else { return Vec::new() };
    let (log, mended) = (Log::default(), json::object(vec![("type", kind.name().into()), ("spec", mended)]));
    let read = log.root(&mended).object().and_then(|ask| Kind::read(&ask, vocabulary));
    let fault = log.finish().errors.into_iter().next();
    for (path, _, field) in &moved {
        match &fault {
            None => ask.node.log.warn(path, &format!("taken as \"{field}\" within \"spec\"; write it there")),
            Some(fault) => ask.node.log.warn(path, &format!("askpanel cannot check this: {fault}")),
        }
    }
    match read.filter(|_| fault.is_none()) {
        Some((read, _)) => {
            *kind = read;
            Vec::new()
        }
        None => moved.into_iter().map(|(_, key, _)| key).collect(),
    }
}

/// Whether a field says, in anybody's words, that the answer is a secret.
pub fn marks_secret(key: &str, value: &Value) -> bool {
    match key {
        "secret" | "isSecret" | "writeOnly" => *value == true || *value == "true",
        "format" => *value == "password",
        _ => false,
    }
}

/// Whether one of an object's own fields says that the answer is a secret.
pub fn has_secret_mark(owner: &Value) -> bool {
    owner.as_object().into_iter().flatten().any(|(key, value)| marks_secret(key, value))
}

/// Whether an ask has such a mark anywhere.
pub(crate) fn is_secret(ask: &Value) -> bool {
    let options = ask["spec"]["options"].as_array().into_iter().flatten();
    [ask, &ask["spec"], &ask["meta"]].into_iter().chain(options).any(has_secret_mark)
}
