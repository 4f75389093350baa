//! An MCP elicitation form: `{message, requestedSchema}`.

use serde_json::{Map, Value};

use super::build::{self, AskAndAnswer, NewAsk, non_blank};
use crate::Mode;
use crate::answer::Ending;
use crate::json::{Ids, Node, Object, object};
use crate::kinds::TextFormat;
use crate::limits::MAX_CHOICES;

const TYPES: [&str; 5] = ["string", "number", "integer", "boolean", "array"];

pub(super) fn to_set(root: Node) -> Option<Value> {
    let request = root.object()?;
    let message = request.require("message", "\"Tell me about the release\"").and_then(|node| node.str());
    let message = message.filter(|message| !message.trim().is_empty());
    let schema = request
        .require("requestedSchema", r#"{"type": "object", "properties": {"name": {"type": "string"}}}"#)?
        .object()?;
    let fields = schema.object("properties");
    let names = schema.get("required").map(|list| list.list("names", 0, usize::MAX)).unwrap_or_default();
    let required: Vec<String> = names.iter().filter_map(Node::str).map(str::to_owned).collect();
    for name in names.iter().filter(|name| {
        name.value.as_str().is_some_and(|name| schema.node.value["properties"].get(name).is_none())
    }) {
        name.error("no property has this name; add one, or take it out of \"required\"");
    }
    let required = Ids::of(&required);
    let Some(fields) = fields.filter(|fields| !fields.map.is_empty()) else {
        // With no fields, the form asks only whether to go on.
        let ask = NewAsk {
            id: "accept",
            kind: "confirm",
            prompt: message.unwrap_or("Go on?"),
            ..NewAsk::default()
        };
        return Some(build::set(vec![ask.build()], None, Mode::All));
    };
    let asks =
        fields.fields().filter_map(|(name, field)| to_ask(name, &field.object()?, required.contains(name)));
    Some(build::set(asks.collect(), message, Mode::All))
}

fn to_ask(name: &str, field: &Object, is_required: bool) -> Option<Value> {
    let kind = TYPES[field.require("type", "\"string\"")?.word(&TYPES, Node::error)?];
    let number =
        |key| field.get(key).filter(|node| node.number().is_some()).map(|node| node.value.clone()).into();
    let format = field.get("format").and_then(|node| node.advisory_keyword::<TextFormat>());
    let has_lengths = field.get("minLength").or(field.get("maxLength")).is_some();
    let (kind, spec) = match (kind, format) {
        ("boolean", _) => ("confirm", Vec::new()),
        ("number" | "integer", _) => (
            "number",
            vec![
                ("min", number("minimum")),
                ("max", number("maximum")),
                ("integer", (kind == "integer").into()),
            ],
        ),
        ("array", _) => {
            let items = field.require("items", r#"{"type": "string", "enum": ["a", "b"]}"#)?.object()?;
            let options = options(&items).or_else(|| items.require("enum", r#"["a", "b"]"#).and(None))?;
            (
                "select",
                vec![
                    ("options", options),
                    ("multiple", true.into()),
                    ("min", number("minItems")),
                    ("max", number("maxItems")),
                ],
            )
        }
        (_, Some(TextFormat::Date | TextFormat::DateTime))
            if !has_lengths && field.get("enum").or(field.get("oneOf")).is_none() =>
        {
            ("date", vec![("time", (format == Some(TextFormat::DateTime)).into())])
        }
        _ => match options(field) {
            Some(options) => ("select", vec![("options", options)]),
            None => (
                "text",
                vec![
                    ("minLen", number("minLength")),
                    ("maxLen", number("maxLength")),
                    ("pattern", field.string("pattern").into()),
                    ("format", format.map(TextFormat::as_str).into()),
                ],
            ),
        },
    };
    let source = field.node.value;
    for unknown in ["exclusiveMinimum", "exclusiveMaximum", "multipleOf", "const"]
        .into_iter()
        .filter_map(|key| field.get(key))
    {
        unknown.warn("not enforced, as MCP forms do not have it");
    }
    if name.is_empty() || (kind == "number" && source.get("enum").is_some()) {
        field.node.error("a form cannot ask this; give the field a name, and list choices as strings");
    }
    let prompt = non_blank(&source["title"]).unwrap_or(name);
    let (help, guess) = (field.string("description").into(), source["default"].clone());
    Some(
        NewAsk { id: name, kind, prompt, help, is_optional: !is_required, guess, spec, meta: Vec::new() }
            .build(),
    )
}

/// `None` if the field lists none.
fn options<'a>(field: &Object<'a>) -> Option<Value> {
    let list = ["oneOf", "anyOf", "enum"].into_iter().find_map(|key| field.get(key))?;
    let mut ids = Ids::default();
    let option = |(at, node): (usize, Node<'a>)| {
        let (id, title) = match node.value {
            titled @ Value::Object(_) => (node.object()?.require("const", "\"eu\"")?, &titled["title"]),
            _ => (node, &field.node.value["enumNames"][at]),
        };
        let id = ids.claim_text(id, "value")?;
        Some(build::option(id, non_blank(title).unwrap_or(id)))
    };
    Some(list.list("choices", 1, MAX_CHOICES).into_iter().enumerate().filter_map(option).collect())
}

pub(super) fn reply(request: &Value, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
    let has_fields =
        request["requestedSchema"]["properties"].as_object().is_some_and(|fields| !fields.is_empty());
    let answered = given.iter().filter(|given| has_fields && !given.value().is_null());
    let content: Map<_, _> = answered.map(|given| (given.ask.id.clone(), given.value().clone())).collect();
    let action = match ending {
        Some(Ending::Dismissed) => "cancel",
        Some(Ending::Empty) if given.iter().all(|given| !given.ask.required) => "accept",
        _ if !content.is_empty() || *given[0].value() == true => "accept",
        _ => "decline",
    };
    object(vec![("action", action.into()), ("content", (action == "accept").then_some(content).into())])
}
