//! One flat field of a form, as an ask.

use std::collections::HashMap;

use askpanel_core::conversion;
use askpanel_core::conversion::marks_secret;
use askpanel_core::json::{Ids, Log, Node, Object, as_text};
use askpanel_core::kinds::TextFormat;
use askpanel_core::limits::MAX_CHOICES;
use serde_json::Value;

use super::{flatten, rules};
use crate::build::{self, NewAsk, non_blank};

const KEYWORDS: &str = "type title description default examples id enum enumNames const oneOf anyOf items minItems maxItems \
    uniqueItems minLength maxLength pattern morePatterns format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf \
    nullable deprecated readOnly writeOnly contentMediaType";

const TYPES: [&str; 5] = ["string", "number", "integer", "boolean", "array"];
const UNASKABLE: [&str; 8] = [
    "not",
    "if",
    "prefixItems",
    "contains",
    "contentEncoding",
    "contentSchema",
    "$dynamicRef",
    "$recursiveRef",
];

pub(crate) fn to_ask(name: &str, field: &Object, is_required: bool) -> Option<Value> {
    if name.is_empty() {
        field.node.error("a form cannot ask this; give the field a name");
    }
    for keyword in UNASKABLE.into_iter().filter_map(|key| field.get(key)) {
        keyword.error("a form cannot keep to this; take it out, and check it after the reply");
    }
    let is_unknown = |key: &str| {
        !key.starts_with(['$', '_'])
            && !key.starts_with("x-")
            && !KEYWORDS.split(' ').chain(UNASKABLE).any(|known| known == key)
    };
    for (key, unknown) in
        field.fields().filter(|(key, value)| is_unknown(key) && !marks_secret(key, value.value))
    {
        unknown.warn(&conversion::unknown_field_warning(key, KEYWORDS.split(' ')));
    }
    let source = field.node.value;
    let (kind, spec, guess) = match options(field) {
        Some(options) => ("select", vec![("options", options)], ids_for(&source["default"])),
        None if source["type"] == "array" => ("select", many_options(field)?, ids_for(&source["default"])),
        None => {
            let (kind, spec) = typed(field)?;
            (kind, spec, source["default"].clone())
        }
    };
    let (prompt, help) = (non_blank(&source["title"]).unwrap_or(name), field.string("description").into());
    Some(
        NewAsk { id: name, kind, prompt, help, is_optional: !is_required, guess, spec, meta: Vec::new() }
            .build(),
    )
}

/// An optional ask for one schema, with `guess` as its guess, and the flat schema. `None` if one field cannot ask it.
///
/// References lead into `root`.
pub(crate) fn lone_field(
    id: &str,
    schema: &Value,
    root: &Value,
    guess: Option<&Value>,
) -> Option<(Value, Value)> {
    let mut flat = flatten::field(schema, root)?;
    flat["default"] = guess.cloned().into();
    let mut ask = try_ask(id, &flat)?;
    rules::add_to_spec(&flat, &mut ask);
    Some((ask, flat))
}

/// The optional ask for a flat schema, unless something in that is wrong.
pub(crate) fn try_ask(id: &str, flat: &Value) -> Option<Value> {
    let log = Log::default();
    to_ask(id, &log.root(flat).object()?, false).filter(|_| log.error_count() == 0)
}

/// Has a date typed as text. A date field would write the moment anew, in the person's time zone.
pub(crate) fn type_dates(ask: &mut Value, flat: &Value) {
    if ask["type"] == "ask_date" {
        (ask["type"], ask["spec"]) =
            ("ask_text".into(), askpanel_core::json::object(vec![("format", flat["format"].clone())]));
    }
}

/// A flat schema's own value for the answer to its ask, which is of this type.
pub(crate) fn value_of(ask_type: &str, flat: &Value, answer: &Value) -> Option<Value> {
    match ask_type {
        "ask_select" => Some(chosen(flat, answer)),
        "ask_date" => rules::DateRule::of(flat).to_send(answer.as_str()?).map(Value::from),
        _ => Some(answer.clone()),
    }
}

type Spec = Vec<(&'static str, Value)>;

fn number(field: &Object, key: &'static str) -> Value {
    field.get(key).filter(|node| node.number().is_some()).map(|node| node.value.clone()).into()
}

fn typed(field: &Object) -> Option<(&'static str, Spec)> {
    let kind = TYPES[field.require("type", "\"string\"")?.word(&TYPES, Node::error)?];
    let number = |key| number(field, key);
    if kind == "boolean" {
        return Some(("confirm", Vec::new()));
    }
    if kind != "string" {
        rules::check_number(field);
        let is_whole = (kind == "integer").into();
        return Some((
            "number",
            vec![("min", number("minimum")), ("max", number("maximum")), ("integer", is_whole)],
        ));
    }
    rules::check_text(field);
    let format = field.node.value["format"].as_str().and_then(TextFormat::from_word);
    let has_lengths = field.get("minLength").or(field.get("maxLength")).is_some();
    Some(match format {
        Some(TextFormat::Date | TextFormat::DateTime) if !has_lengths => {
            ("date", vec![("time", (format == Some(TextFormat::DateTime)).into())])
        }
        _ => (
            "text",
            vec![
                ("minLen", number("minLength")),
                ("maxLen", number("maxLength")),
                ("pattern", field.string("pattern").into()),
                ("format", format.map(TextFormat::as_str).into()),
            ],
        ),
    })
}

fn many_options(field: &Object) -> Option<Spec> {
    let items = field.require("items", r#"{"type": "string", "enum": ["a", "b"]}"#)?.object()?;
    let options = options(&items).or_else(|| items.require("enum", r#"["a", "b"]"#).and(None))?;
    let [min, max] = ["minItems", "maxItems"].map(|key| number(field, key));
    Some(vec![("options", options), ("multiple", true.into()), ("min", min), ("max", max)])
}

/// An option's id is a text, and a choice may be a number or a boolean.
pub(super) fn ids_for(value: &Value) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Array(values) => values.iter().map(as_text).collect(),
        value => as_text(value).into(),
    }
}

/// `None` if the field lists none.
fn options(field: &Object) -> Option<Value> {
    let list = ["const", "oneOf", "enum"].into_iter().find_map(|key| field.get(key))?;
    let choices = flatten::choices(field.map).unwrap_or_default();
    if !(1..=MAX_CHOICES).contains(&choices.len()) {
        list.error(&format!("expected a list of 1 to {MAX_CHOICES} choices"));
    }
    let ids: Vec<Value> = choices.iter().map(|choice| as_text(&choice["const"]).into()).collect();
    let mut claimed = Ids::default();
    let option = |(at, choice): (usize, &Value)| {
        let node = Node { value: &ids[at], path: format!("{}/{at}", list.path), log: list.log };
        if !matches!(choice["const"], Value::String(_) | Value::Number(_) | Value::Bool(_)) {
            node.error("a choice must be a string, a number or a boolean");
        }
        let id = claimed.claim_text(node, "value")?;
        // A field's own title names the question, and not its only choice.
        let title = non_blank(&choice["title"]).filter(|_| field.get("const").is_none());
        Some(build::option(id, title.unwrap_or(id)))
    };
    Some(choices.iter().enumerate().take(MAX_CHOICES).filter_map(option).collect())
}

/// The schema's own values for an option's id, or for a list of them.
pub(crate) fn chosen(field: &Value, ids: &Value) -> Value {
    let listing = if ids.is_array() { &field["items"] } else { field };
    let choices = listing.as_object().and_then(flatten::choices).unwrap_or_default();
    let by_id: HashMap<String, &Value> =
        choices.iter().map(|choice| (as_text(&choice["const"]), &choice["const"])).collect();
    let value = |id: &Value| by_id.get(id.as_str().unwrap_or_default()).copied().unwrap_or(id).clone();
    ids.as_array().map_or_else(|| value(ids), |ids| ids.iter().map(value).collect())
}
