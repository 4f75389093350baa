//! The kinds of value that a schema allows.

use askpanel_core::json::object;
use askpanel_core::limits::MAX_ITEMS;
use serde_json::Value;

use super::Layout;
use crate::schema::{fields, flatten, items};

/// Pydantic writes a `Decimal` as a number or a text, and the number is enough. Some versions give that text a pattern.
const DECIMAL_PATTERN: &str = "^(?!^[-+.]*$)";

impl Layout {
    /// A schema's alternatives, but for null: each as it is written, and with all else that the schema says.
    pub(super) fn kinds(&self, schema: &Value) -> Option<Vec<(Value, Value)>> {
        let mut shared = flatten::merged(schema, &self.root)?;
        let keyword = ["anyOf", "oneOf", "type"].into_iter().find(|keyword| shared[keyword].is_array());
        // Such alternatives only say which of the properties must be there.
        let only_demands = |keyword: &&str| {
            shared.get("properties").is_some()
                && items(&shared[keyword]).all(|kind| {
                    kind.is_object() && kind.get("properties").is_none() && kind.get("$ref").is_none()
                })
        };
        let Some(keyword) = keyword.filter(|keyword| !only_demands(keyword)) else {
            return Some(vec![(schema.clone(), shared)]);
        };
        let written =
            shared.as_object_mut()?.shift_remove(keyword).filter(|kinds| kinds.get(MAX_ITEMS).is_none())?;
        let is_null = |kind: &Value| {
            kind == "null" || kind["type"] == "null" || kind.get("const") == Some(&Value::Null)
        };
        let is_decimal = |kind: &Value| {
            let is_any_text = kind["type"] == "string" && fields(kind).count() == 1;
            (is_any_text && written[0]["type"] == "number" && written[1] == *kind && !self.is_call)
                || kind["pattern"].as_str().is_some_and(|pattern| pattern.starts_with(DECIMAL_PATTERN))
        };
        let has_number = items(&written).any(|kind| kind["type"] == "number");
        let kind = |kind: &Value| {
            let kind = if keyword == "type" { object(vec![("type", kind.clone())]) } else { kind.clone() };
            let whole = flatten::merged(
                &object(vec![("allOf", vec![shared.clone(), kind.clone()].into())]),
                &self.root,
            )?;
            Some((kind, whole))
        };
        let is_left_out = |kind: &Value| is_null(kind) || (has_number && is_decimal(kind));
        items(&written).filter(|kind| !is_left_out(kind)).map(kind).collect()
    }

    pub(super) fn sole_kind(&self, schema: &Value) -> Option<Value> {
        let [(_, kind)] = <[_; 1]>::try_from(self.kinds(schema)?).ok()?;
        Some(kind)
    }

    pub(super) fn only_value(&self, schema: &Value) -> Option<Value> {
        let schema = flatten::merged(schema, &self.root)?;
        schema.get("const").or(schema["enum"].get(0).filter(|_| schema["enum"].get(1).is_none())).cloned()
    }
}

/// The schemas of a tuple's places.
pub(super) fn positions(kind: &Value) -> Option<&Vec<Value>> {
    kind["prefixItems"].as_array().or(kind["items"].as_array())
}

/// Whether it is a tuple, or an object whose properties have names.
pub(super) fn has_members(kind: &Value) -> bool {
    let is_closed = kind["additionalProperties"] == false && kind.get("patternProperties").is_none();
    positions(kind).is_some() || fields(&kind["properties"]).next().is_some() || is_closed
}

/// Whether one alternative has alternatives of its own.
pub(super) fn has_kinds(kind: &Value) -> bool {
    !has_members(kind) && ["anyOf", "oneOf"].into_iter().any(|keyword| kind.get(keyword).is_some())
}
