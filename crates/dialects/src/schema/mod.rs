//! JSON Schema: the asks that a schema makes, the value that their answers make, and whether a value keeps to it.
//!
//! The validators on crates.io each weigh more than the chat widget has room for.

mod check;
pub(crate) mod field;
pub(crate) mod flatten;
mod layout;
pub(crate) mod rules;
mod slot;
mod survey;
mod values;

use askpanel_core::conversion::TextRule;
use askpanel_core::pattern::Patterns;
use serde_json::Value;

pub(crate) use self::check::{Fault, check};
pub(crate) use self::layout::{Layout, is_structured};
pub(crate) use self::slot::{RowLayout, Slot};
pub(crate) use self::survey::Survey;
use crate::build::target;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The root, and all that its `$ref` and `allOf` bring in. Each holds for the whole input.
pub(crate) fn parts(root: &Value) -> Vec<&Value> {
    reached(root, |_| Vec::new())
}

/// The same, and those that hold for the whole input in some cases only.
pub(crate) fn branches(root: &Value) -> Vec<&Value> {
    reached(root, |part| {
        let alternatives = ["anyOf", "oneOf"].into_iter().flat_map(|keyword| items(&part[keyword]));
        let cases = ["if", "then", "else"].into_iter().filter_map(|keyword| part.get(keyword));
        alternatives.chain(cases).chain(dependents(part)).collect()
    })
}

fn dependents(part: &Value) -> impl Iterator<Item = &Value> {
    let keywords = ["dependencies", "dependentRequired", "dependentSchemas"];
    keywords.into_iter().flat_map(|keyword| fields(&part[keyword])).map(|(_, then)| then)
}

fn reached(root: &Value, further: fn(&Value) -> Vec<&Value>) -> Vec<&Value> {
    const MOST_PARTS: usize = 200;
    let (mut parts, mut at) = (vec![root], 0);
    while let Some(&part) = parts.get(at).filter(|_| at < MOST_PARTS) {
        for next in target(&part["$ref"], root)
            .into_iter()
            .chain(items(&part["allOf"]))
            .chain(further(part))
            .take(MOST_PARTS)
        {
            if !parts.iter().any(|known| std::ptr::eq(*known, next)) {
                parts.push(next);
            }
        }
        at += 1;
    }
    parts
}

/// The names that these parts demand.
pub(crate) fn required<'a>(parts: &[&'a Value]) -> impl Iterator<Item = &'a str> {
    parts.iter().flat_map(|part| items(&part["required"])).filter_map(Value::as_str)
}

/// The names that some of these branches demand.
pub(crate) fn required_at_times<'a>(branches: &[&'a Value]) -> impl Iterator<Item = &'a str> {
    required(branches)
        .chain(branches.iter().flat_map(|part| dependents(part)).flat_map(items).filter_map(Value::as_str))
}

/// The names that they describe or demand. One may come twice.
pub(crate) fn names<'a>(parts: &[&'a Value]) -> impl Iterator<Item = &'a str> {
    let described = parts.iter().flat_map(|part| fields(&part["properties"]));
    described.map(|(name, _)| name.as_str()).chain(required(parts))
}

/// The schemas that the member of this name must keep to.
pub(crate) fn of_member<'a>(schema: &'a Value, name: &str) -> Vec<&'a Value> {
    let (mut found, mut is_certain) = (Vec::from_iter(schema["properties"].get(name)), true);
    for (pattern, member) in fields(&schema["patternProperties"]) {
        match Patterns::of(pattern) {
            Some(pattern) => found.extend(pattern.check(name).is_ok().then_some(member)),
            None => is_certain = false,
        }
    }
    if found.is_empty() && is_certain {
        found.extend(schema.get("additionalProperties"));
    }
    found
}

/// A part of a schema, with the definitions of its root, so that it can stand by itself.
pub(crate) fn with_definitions(mut part: Value, root: &Value) -> Value {
    for key in ["$defs", "definitions"] {
        if let Some((part, definitions)) = part.as_object_mut().zip(root.get(key)) {
            part.entry(key).or_insert_with(|| definitions.clone());
        }
    }
    part
}
