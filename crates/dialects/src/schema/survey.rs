//! What a schema holds, whatever the value: rules that cannot be checked, and secrets.

use std::collections::HashSet;

use askpanel_core::conversion::{TextRule, marks_secret};
use askpanel_core::json::quote;
use askpanel_core::kinds::TextFormat;
use askpanel_core::pattern::{Patterns, check_format};
use serde_json::Value;

use super::rules::pattern_of_format;
use super::{fields, items, target};

pub(crate) const UNCHECKED_KEYWORDS: [&str; 4] =
    ["unevaluatedProperties", "unevaluatedItems", "$dynamicRef", "$recursiveRef"];
/// A line of more would not be read.
const MOST_NAMED: usize = 10;

/// `None` for a format that askpanel cannot check.
pub(crate) fn keeps_format(format: &str, text: &str) -> Option<bool> {
    match TextFormat::from_word(format) {
        Some(known) => Some(check_format(known, text).is_ok()),
        None if format == "password" => Some(true),
        None => Some(Patterns::of(pattern_of_format(format)?)?.check(text).is_ok()),
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub(crate) unchecked: Vec<String>,
    pub(crate) has_secret: bool,
}

impl Survey {
    /// Of these schemas, and of all that they lead to, but for the schemas in `apart`.
    pub(crate) fn of<'a>(mut schemas: Vec<&'a Value>, apart: &[&Value], root: &'a Value) -> Self {
        let mut survey = Self::default();
        let mut seen: HashSet<*const Value> =
            apart.iter().map(|schema| std::ptr::from_ref(*schema)).collect();
        while let Some(schema) = schemas.pop() {
            if seen.insert(schema) {
                for (keyword, demand) in fields(schema) {
                    survey.look_at(keyword, demand, root, &mut schemas);
                }
            }
        }
        survey
    }

    fn look_at<'a>(
        &mut self,
        keyword: &str,
        demand: &'a Value,
        root: &'a Value,
        further: &mut Vec<&'a Value>,
    ) {
        self.has_secret |= marks_secret(keyword, demand);
        let text = demand.as_str().unwrap_or_default();
        match keyword {
            "$ref" => match target(demand, root) {
                Some(target) => further.push(target),
                None => self.name(keyword, text),
            },
            "pattern" if Patterns::of(text).is_none() => self.name(keyword, text),
            "format" if keeps_format(text, "").is_none() => self.name(keyword, text),
            "properties" | "patternProperties" | "dependencies" | "dependentSchemas" => {
                for (name, schema) in fields(demand) {
                    if keyword == "patternProperties" && Patterns::of(name).is_none() {
                        self.name(keyword, name);
                    }
                    further.push(schema);
                }
            }
            "allOf"
            | "anyOf"
            | "oneOf"
            | "not"
            | "if"
            | "then"
            | "else"
            | "items"
            | "prefixItems"
            | "additionalItems"
            | "contains"
            | "additionalProperties"
            | "propertyNames" => {
                further.extend(items(demand).chain([demand]));
            }
            _ if UNCHECKED_KEYWORDS.contains(&keyword) => self.name(keyword, text),
            _ => {}
        }
    }

    fn name(&mut self, keyword: &str, detail: &str) {
        let rule =
            if detail.is_empty() { keyword.to_owned() } else { format!("{keyword} {}", quote(detail)) };
        if self.unchecked.len() <= MOST_NAMED && !self.unchecked.contains(&rule) {
            self.unchecked.push(if self.unchecked.len() < MOST_NAMED { rule } else { "…".to_owned() });
        }
    }
}
