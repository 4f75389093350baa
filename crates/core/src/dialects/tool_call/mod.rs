//! A call that waits for approval: `{toolName, input, inputSchema?, description?}`.
//!
//! What the person leaves alone goes back as it was written, so the input is kept as text.

mod argument;

use std::collections::HashSet;

use serde_json::Value;

use self::argument::Argument;
use super::build::{self, AskAndAnswer, NewAsk, non_blank};
use super::mcp_form;
use crate::diff::reveal;
use crate::json::{self, Node, object, verbatim};
use crate::limits::MAX_ASKS;
use crate::strings::{Message, Text};
use crate::{AskSet, Mode};

#[derive(Clone, Debug)]
pub(crate) struct ToolCall {
    pub(super) source: String,
    name: String,
    description: Option<String>,
    arguments: Vec<Argument>,
}

impl ToolCall {
    /// `text` is what the request was parsed from, or empty.
    pub(super) fn read(root: Node, text: &str) -> Option<Self> {
        let call = root.object()?;
        let name = call.require("toolName", "\"deploy\"").and_then(|name| name.filled_str());
        let input = call.require("input", r#"{"region": "eu"}"#)?;
        let written = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end));
        let source = written.filter(|written| json::parse(written).as_ref() == Ok(call.node.value));
        let source = source.map_or_else(|| call.node.value.to_string(), str::to_owned);
        let mut json = verbatim::members(&source)
            .into_iter()
            .rfind(|(key, _)| json::parse(key) == Ok("input".into()))?
            .1;
        // Some APIs hand a call's arguments over as a string of JSON.
        if let Some(inner) =
            input.value.as_str().filter(|inner| json::parse(inner).is_ok_and(|inner| inner.is_object()))
        {
            input.warn("repaired: parsed the JSON in this string; send it unquoted");
            json = inner.trim_start_matches('\u{feff}').trim().to_owned();
        }
        let arguments = match json.starts_with('{') {
            true => arguments(&input, &json, &call.node.value["inputSchema"])?,
            false => vec![Argument::new(None, Some(json), &Value::Null)],
        };
        let description = non_blank(&call.node.value["description"]).map(str::to_owned);
        Some(Self { name: reveal(name?), source, description, arguments })
    }

    fn prompts(&self) -> [Message; 2] {
        [Text::CallQuestion.with("tool", &self.name), Text::CallReason.into()]
    }

    pub(super) fn to_set(&self) -> Value {
        let [question, why] = self.prompts().map(|prompt| prompt.to_string());
        let (help, meta) = (self.description.clone().into(), vec![("span", "full".into())]);
        let approved =
            NewAsk { id: "approved", kind: "confirm", prompt: &question, help, meta, ..NewAsk::default() };
        let mut reason =
            NewAsk { id: "reason", kind: "text", prompt: &why, is_optional: true, ..NewAsk::default() }
                .build();
        reason["when"] = object(vec![("ask", "approved".into()), ("is", false.into())]);
        let asks =
            self.arguments.iter().map(|argument| argument.ask.clone()).chain([approved.build(), reason]);
        build::set(asks.collect(), Some(&self.name), Mode::All)
    }

    /// Has each argument show its value, which stands unless it is changed.
    pub(super) fn complete(&self, set: &mut AskSet) {
        let (arguments, own) = set.asks_mut().split_at_mut(self.arguments.len());
        for (ask, argument) in arguments.iter_mut().zip(&self.arguments) {
            ask.proposed = ask.proposed.take().or(ask.suggestion.take());
            ask.stands_as_proposed = true;
            mcp_form::enforce_on(&argument.schema, ask);
        }
        own.iter_mut().zip(self.prompts()).for_each(|(ask, prompt)| ask.own_prompt = Some(prompt));
    }

    /// As JSON text.
    pub(super) fn reply(&self, given: &[AskAndAnswer]) -> String {
        let [.., approved, reason] = given else { return String::new() };
        if *approved.value() != true {
            let reason = non_blank(reason.value()).map(str::trim);
            return object(vec![("approved", false.into()), ("reason", reason.into())]).to_string();
        }
        let mut members = Vec::new();
        for (argument, given) in self.arguments.iter().zip(given) {
            match (&argument.key, argument.answered(given.value()).or(argument.json.clone())) {
                (None, Some(whole)) => return format!(r#"{{"approved":true,"input":{whole}}}"#),
                (Some(key), Some(json)) => members.push(format!("{key}:{json}")),
                (_, None) => {}
            }
        }
        format!(r#"{{"approved":true,"input":{{{}}}}}"#, members.join(","))
    }
}

/// Those of the input in their order, and then those that only its schema names.
fn arguments(input: &Node, json: &str, schema: &Value) -> Option<Vec<Argument>> {
    let (members, mut names) = (verbatim::members(json), HashSet::new());
    let declared = schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name.clone());
    for (key, _) in &members {
        if !names.insert(json::as_text(&json::parse(key).ok()?)) {
            input.error(&format!("the key {} is there twice; give it once", json::printable(key)));
        }
    }
    let absent: Vec<String> =
        declared.filter(|name| !names.contains(name)).map(|name| Value::from(name).to_string()).collect();
    let (count, most) = (members.len() + absent.len(), MAX_ASKS - 2);
    if count > most {
        input.error(&format!("{count} arguments are over the limit of {most}"));
        return None;
    }
    let given = members.into_iter().map(|(key, json)| Argument::new(Some(key), Some(json), schema));
    Some(given.chain(absent.iter().map(|key| Argument::new(Some(key), None, schema))).collect())
}
