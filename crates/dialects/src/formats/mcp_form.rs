//! An MCP elicitation: a form, `{message, requestedSchema}`, or an address to visit, `{mode: "url", message, url}`.

use std::collections::HashMap;
use std::sync::Arc;

use askpanel_core::conversion::is_web_address;
use askpanel_core::json::{Ids, Node, Object, object};
use askpanel_core::{Capabilities, Ending, Mode};
use serde_json::{Map, Value};

use crate::build::{self, AskAndAnswer, NewAsk};
use crate::format::{Converted, Format, Original, Reading, Syntax};
use crate::repair;
use crate::schema::{Layout, Slot, field, flatten, is_structured, rules};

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
    /// The properties that no one field can ask, by name.
    nested: HashMap<String, Slot>,
}

fn convert(mut request: Value, reading: Reading) -> Converted {
    if request["method"] == "elicitation/create" {
        request = request["params"].take();
    }
    repair::mcp_form(&mut request, &reading.log);
    let nested = nested_properties(&request["requestedSchema"]);
    let flat = flattened(reading.log.root(&request), &nested);
    let set = to_set(reading.log.root(&flat), &nested);
    let mut set = reading.check_with_details(set, |set| rules::add_details(&flat, set))?;
    for mut ask in set.converted_asks() {
        match nested.get(&ask.id) {
            Some(slot) => slot.complete(&mut ask),
            None => rules::enforce_on(&flat["requestedSchema"]["properties"][&ask.id], &mut ask),
        }
    }
    Ok((set, Some(Arc::new(McpForm { request, flat, nested }))))
}

/// One with a rule that askpanel cannot check is left to be refused, as a form must never accept what its schema rejects.
fn nested_properties(schema: &Value) -> HashMap<String, Slot> {
    let (form, root) = (flatten::merged(schema, schema).unwrap_or_default(), Arc::new(schema.clone()));
    let is_flat = |name: &str, property| {
        flatten::narrowed_field(property, schema).is_some_and(|flat| field::try_ask(name, &flat).is_some())
    };
    let properties = form["properties"].as_object().into_iter().flatten();
    let mut layout = Layout::of_form(&root);
    properties
        .filter(|(name, property)| {
            !name.is_empty() && is_structured(property, schema) && !is_flat(name, property)
        })
        .map(|(name, property)| (name.clone(), layout.property(name, name, property)))
        .filter(|(_, slot)| slot.all_unchecked().is_empty())
        .collect()
}

impl Original for McpForm {
    fn to_value(&self) -> Option<Value> {
        Some(self.request.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
        reply(&self.flat, &self.nested, given, ending)
    }
}

fn looks_like(request: &Value) -> bool {
    request.get("requestedSchema").is_some() || request["method"] == "elicitation/create" || is_visit(request)
}

fn is_visit(request: &Value) -> bool {
    request["mode"] == "url"
}

/// The request with a flat schema for each field. What cannot be flattened is logged.
fn flattened(root: Node, nested: &HashMap<String, Slot>) -> Value {
    let mut request = root.value.clone();
    if let Some(schema) = root.value.get("requestedSchema").filter(|schema| schema.is_object()) {
        request["requestedSchema"] =
            flatten::form(Node { value: schema, path: "/requestedSchema".to_owned(), ..root }, &|name| {
                nested.contains_key(name)
            });
    }
    request
}

/// Takes a request that is [`flattened`].
fn to_set(root: Node, nested: &HashMap<String, Slot>) -> Option<Value> {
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
    let ask = |(name, field): (&str, Node)| match nested.get(name) {
        Some(slot) => {
            let mut ask = slot.to_ask(&[]);
            ask["required"] = required.contains(name).into();
            Some(ask)
        }
        None => field::to_ask(name, &field.object()?, required.contains(name)),
    };
    Some(build::set(fields.fields().filter_map(ask).collect(), message, Mode::All))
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
fn reply(
    request: &Value,
    nested: &HashMap<String, Slot>,
    given: &[AskAndAnswer],
    ending: Option<Ending>,
) -> Value {
    let fields = &request["requestedSchema"]["properties"];
    let entry = |given: &AskAndAnswer| {
        let field = fields.get(&given.ask.id).filter(|_| !given.value().is_null() && !is_visit(request))?;
        let value = match nested.get(&given.ask.id) {
            Some(slot) => slot.value_of(given.value()).ok()?,
            None => field::value_of(given.ask.kind.name(), field, given.value())?,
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
