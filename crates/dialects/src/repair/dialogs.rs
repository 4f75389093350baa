//! The slips in an MCP form and in an approval.

use askpanel_core::json::Shape::{self, Any, Choice, Each, Flag, List, Number, Object, Text};
use askpanel_core::json::{Log, pointer};
use serde_json::Value;

use super::shape::repair_shape;

const TITLED: Shape = List(&Object(&[("title", Text)]));
const FIELD: Shape = Object(&[
    ("title", Text),
    ("description", Text),
    ("format", Text),
    ("minLength", Number),
    ("maxLength", Number),
    ("minimum", Number),
    ("maximum", Number),
    ("minItems", Number),
    ("maxItems", Number),
    ("enum", List(&Any)),
    ("enumNames", List(&Text)),
    ("oneOf", TITLED),
    ("items", Object(&[("enum", List(&Any)), ("anyOf", TITLED)])),
]);
const SCHEMA: Shape = Object(&[("properties", Each(&FIELD)), ("required", List(&Text))]);

pub(crate) fn mcp_form(request: &mut Value, log: &Log) {
    repair_shape(request, Object(&[("requestedSchema", SCHEMA)]), "", log);
    let fields =
        request.get_mut("requestedSchema").and_then(|schema| schema.get_mut("properties")?.as_object_mut());
    for (name, field) in fields.into_iter().flatten() {
        let shape = match field["type"].as_str() {
            Some("boolean") => Object(&[("default", Flag)]),
            Some("number" | "integer") => Object(&[("default", Number)]),
            _ => continue,
        };
        repair_shape(field, shape, &pointer("/requestedSchema/properties", name), log);
    }
}

pub(crate) fn approval(row: &mut Value, log: &Log) {
    const OFFER: Shape = Object(&[("label", Text)]);
    repair_shape(
        row,
        Object(&[("flags", List(&Choice(&[("label", Text)]))), ("storeOptions", List(&OFFER))]),
        "",
        log,
    );
}
