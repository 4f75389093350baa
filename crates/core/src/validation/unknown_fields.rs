//! The fields that a set may have, and a warning for any other. The spec allows others, but most are misspelt.

use serde_json::Value;

use super::misplaced_rules;
use crate::json::Shape::{self, Any, Choice, Flag, List, Number, Object, Text};
use crate::json::{self, Fields, Log};
use crate::kinds::Kind;

const ASK_META: Fields = &[
    ("specVersion", Text),
    ("minTier", Text),
    ("span", Text),
    ("accent", Text),
    ("header", Text),
    ("details", Text),
    ("link", Text),
];
pub(crate) const ASK: Fields = &[
    ("id", Text),
    ("type", Any),
    ("prompt", Text),
    ("help", Text),
    ("required", Flag),
    ("agentGuess", Any),
    ("when", Any),
    ("confidence", Number),
    ("memoryKey", Text),
    ("spec", Object(&[])),
    ("meta", Object(ASK_META)),
];
const SET_META: Fields = &[
    ("title", Text),
    ("description", Text),
    ("mode", Text),
    ("markdown", Any),
    ("source", Any),
    ("layout", Text),
    ("theme", Text),
    ("accent", Text),
];
/// The fields of an AskSet, down to those of an ask's `meta`.
pub const SET_FIELDS: Fields = &[
    ("$schema", Any),
    ("specVersion", Text),
    ("asks", List(&Object(ASK))),
    ("edges", List(&Object(&[]))),
    ("meta", Object(SET_META)),
];

/// Longer names are no slip of the hand, and comparing them would be slow.
const MOST_NAME_CHARACTERS: usize = 40;

pub(crate) fn warn_in_set(set: &Value, log: &Log) {
    Search { log, spec_fields: &[] }.look(set, Object(SET_FIELDS), &|| String::new());
}

/// Logs a warning for each field of a request that is none of the `known`.
pub fn warn_of_unknown_fields(object: &Value, known: Fields, log: &Log) {
    Search { log, spec_fields: &[] }.look(object, Object(known), &|| String::new());
}

/// What to say of a field that is none of the `known`.
pub fn unknown_field_warning<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> String {
    let key = key.chars().take(MOST_NAME_CHARACTERS).collect::<String>().to_ascii_lowercase();
    let likeness = |name: &&str| (strsim::jaro_winkler(&key, &name.to_ascii_lowercase()) * 1e6) as u32;
    let nearest = known.max_by_key(likeness).unwrap_or_default();
    format!("ignored, as askpanel knows no such field; the nearest is \"{nearest}\"")
}

#[derive(Clone, Copy)]
struct Search<'a> {
    log: &'a Log,
    /// Those of the ask at hand.
    spec_fields: Fields,
}

impl Search<'_> {
    /// The path is made only if there is something to say.
    fn look(mut self, value: &Value, shape: Shape, path: &dyn Fn() -> String) {
        match (shape, value) {
            (List(shape), Value::Array(items)) => {
                for (at, item) in items.iter().enumerate() {
                    self.look(item, *shape, &|| format!("{}/{at}", path()));
                }
            }
            (Object(fields @ [_, ..]) | Choice(fields), Value::Object(map)) => {
                let is_ask = fields.iter().any(|(name, _)| *name == "spec");
                if is_ask {
                    self.spec_fields = value["type"].as_str().and_then(Kind::fields_of).unwrap_or_default();
                }
                for (key, field) in map {
                    let below = || json::pointer(&path(), key);
                    match fields.iter().find(|(name, _)| name == key) {
                        Some(("spec", _)) => self.look(field, Object(self.spec_fields), &below),
                        Some((_, shape)) => self.look(field, *shape, &below),
                        None if self.log.is_full() || misplaced_rules::marks_secret(key, field) => {}
                        // A strict tool schema has a model fill in every field, of whichever type.
                        None if matches!(key.as_str(), "options" | "items" | "multiple")
                            && (*field == false || field.as_array().is_some_and(Vec::is_empty)) => {}
                        None => self.warn(key, fields, is_ask, &below()),
                    }
                }
            }
            _ => {}
        }
    }

    fn warn(self, key: &str, known: Fields, is_ask: bool, path: &str) {
        let (owner, _) = path.rsplit_once('/').unwrap_or_default();
        let is_in_spec = owner.ends_with("/spec");
        // That is read all the same, with a warning of its own.
        if (is_ask || is_in_spec) && misplaced_rules::field_meant_by(key, self.spec_fields).is_some() {
            return;
        }
        let (neighbours, place) = match (is_ask, is_in_spec) {
            (true, _) => (self.spec_fields, ", within \"spec\""),
            (_, true) => (ASK, ", beside \"prompt\""),
            _ => (&[][..], ""),
        };
        let names = |fields: Fields| fields.iter().map(|(name, _)| *name);
        let words = unknown_field_warning(key, names(neighbours).chain(names(known)));
        let is_in_place = words == unknown_field_warning(key, names(known));
        self.log.warn(path, &(words + if is_in_place { "" } else { place }));
    }
}
