//! An MCP elicitation: a form, `{message, requestedSchema}`, or an address to visit, `{mode: "url", message, url}`.

mod field;
mod flatten;
mod rules;

use std::sync::Arc;

use askpanel_core::conversion::is_web_address;
use askpanel_core::json::{Ids, Log, Node, Object, object};
use askpanel_core::kinds::Kind;
use askpanel_core::{Capabilities, Ending, Mode};
use serde_json::{Map, Value};

pub(super) use self::field::chosen;
pub(super) use self::rules::{enforce_on, pattern_of_format};
use crate::build::{self, AskAndAnswer, NewAsk};
use crate::format::{Converted, Format, Original, Reading, Syntax};
use crate::repair;

/// They tie fields together, or limit which may be there. A form asks for each field by itself.
const BETWEEN_FIELDS: [&str; 12] = [
    "anyOf",
    "oneOf",
    "allOf",
    "not",
    "if",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "minProperties",
    "maxProperties",
    "patternProperties",
    "propertyNames",
];

pub(crate) const FORMAT: Format = Format {
    capabilities: Capabilities::DIALOG,
    is_approval: false,
    syntax: Syntax::Json { looks_like, convert },
};

#[derive(Debug)]
struct McpForm {
    request: Value,
    /// The request with a plain schema for each field.
    flat: Value,
}

fn convert(mut request: Value, reading: Reading) -> Converted {
    if request["method"] == "elicitation/create" {
        request = request["params"].take();
    }
    repair::mcp_form(&mut request, &reading.log);
    let flat = flattened(reading.log.root(&request));
    let set = to_set(reading.log.root(&flat));
    let mut set = reading.check_with_details(set, |set| rules::add_details(&flat, set))?;
    for mut ask in set.converted_asks() {
        enforce_on(&flat["requestedSchema"]["properties"][&ask.id], &mut ask);
    }
    Ok((set, Some(Arc::new(McpForm { request, flat }))))
}

impl Original for McpForm {
    fn to_value(&self) -> Option<Value> {
        Some(self.request.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
        reply(&self.flat, given, ending)
    }
}

fn looks_like(request: &Value) -> bool {
    request.get("requestedSchema").is_some() || request["method"] == "elicitation/create" || is_visit(request)
}

fn is_visit(request: &Value) -> bool {
    request["mode"] == "url"
}

/// The request with a flat schema for each field. What cannot be flattened is logged.
fn flattened(root: Node) -> Value {
    let mut request = root.value.clone();
    if let Some(schema) = root.value.get("requestedSchema").filter(|schema| schema.is_object()) {
        request["requestedSchema"] =
            flatten::form(Node { value: schema, path: "/requestedSchema".to_owned(), ..root });
    }
    request
}

/// Takes a request that is [`flattened`].
fn to_set(root: Node) -> Option<Value> {
    let request = root.object()?;
    let message = request.require("message", "\"Tell me about the release\"").and_then(|node| node.str());
    let message = message.filter(|message| !message.trim().is_empty());
    if is_visit(request.node.value) {
        return visit(&request, message);
    }
    let schema = request
        .require("requestedSchema", r#"{"type": "object", "properties": {"name": {"type": "string"}}}"#)?
        .object()?;
    for keyword in BETWEEN_FIELDS.into_iter().filter_map(|key| schema.get(key)) {
        keyword.error("a form asks for each field by itself, and cannot keep to this; take it out");
    }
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
        let prompt = message.unwrap_or("Go on?");
        let ask = NewAsk { id: "accept", kind: "confirm", prompt, ..NewAsk::default() };
        return Some(build::set(vec![ask.build()], None, Mode::All));
    };
    let ask = |(name, field): (&str, Node)| field::to_ask(name, &field.object()?, required.contains(name));
    Some(build::set(fields.fields().filter_map(ask).collect(), message, Mode::All))
}

/// An optional ask for one schema, with `guess` as its guess, and the flat schema. `None` if a form cannot ask it.
///
/// References lead into `root`.
pub(super) fn lone_field(
    id: &str,
    schema: &Value,
    root: &Value,
    guess: Option<&Value>,
) -> Option<(Value, Value)> {
    let (mut flat, log) = (flatten::field(schema, root)?, Log::default());
    flat["default"] = guess.cloned().into();
    let mut ask = field::to_ask(id, &log.root(&flat).object()?, false).filter(|_| log.error_count() == 0)?;
    rules::add_to_spec(&flat, &mut ask);
    Some((ask, flat))
}

/// A terminal cannot tell that a link was followed, so the person can also say so.
fn visit(request: &Object, message: Option<&str>) -> Option<Value> {
    let url = request.require("url", "\"https://example.com/connect\"")?;
    if !is_web_address(url.str()?) {
        url.expected("an http or https URL");
    }
    let ask = NewAsk {
        id: "accept",
        kind: "select",
        prompt: message.unwrap_or("Open this link"),
        spec: vec![("options", Value::Array(vec![build::option("opened", "I have opened it")]))],
        meta: vec![("link", url.value.clone())],
        ..NewAsk::default()
    };
    Some(build::set(vec![ask.build()], None, Mode::All))
}

/// Takes a request that is [`flattened`].
fn reply(request: &Value, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
    let fields = &request["requestedSchema"]["properties"];
    let entry = |given: &AskAndAnswer| {
        let field = fields.get(&given.ask.id).filter(|_| !given.value().is_null() && !is_visit(request))?;
        let value = match &given.ask.kind {
            Kind::Select(_) => field::chosen(field, given.value()),
            Kind::Date(_) => rules::DateRule::of(field).to_send(given.value().as_str()?)?.into(),
            _ => given.value().clone(),
        };
        Some((given.ask.id.clone(), value))
    };
    let content: Map<_, _> = given.iter().filter_map(entry).collect();
    let action = match ending {
        Some(Ending::Dismissed) => "cancel",
        _ if is_visit(request) && (ending == Some(Ending::Opened) || given[0].value().is_string()) => {
            return object(vec![("action", "accept".into())]);
        }
        Some(Ending::Empty) if given.iter().all(|given| !given.ask.required) => "accept",
        _ if !content.is_empty() || *given[0].value() == true => "accept",
        _ => "decline",
    };
    object(vec![("action", action.into()), ("content", (action == "accept").then_some(content).into())])
}
