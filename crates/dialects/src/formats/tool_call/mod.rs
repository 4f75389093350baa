//! A call that waits for approval: `{toolName, input, inputSchema?, description?}`.
//!
//! What the person leaves alone goes back as it was written, so the input is kept as text.

mod argument;
pub(crate) mod permission;
mod schema;

use std::collections::HashSet;
use std::sync::Arc;

use askpanel_core::conversion::{CallRules, Given};
use askpanel_core::json::{self, Fields, Node, Shape, object, verbatim};
use askpanel_core::limits::MAX_ASKS;
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Answer, AskSet, Capabilities, Ending, Mode, conversion};
use askpanel_diff::reveal;
use serde_json::Value;

use self::argument::Argument;
use self::schema::Survey;
use crate::build::{self, AskAndAnswer, NewAsk, has_field, non_blank};
use crate::format::{Converted, Format, Original, Reading, Syntax};

const FIELDS: Fields = &[
    ("toolName", Shape::Any),
    ("input", Shape::Any),
    ("inputSchema", Shape::Any),
    ("description", Shape::Any),
];

pub(crate) const FORMAT: Format = Format {
    // An argument that is left alone stands, so there is nothing to skip.
    capabilities: Capabilities { optional_asks: false, ..Capabilities::DIALOG },
    is_approval: true,
    syntax: Syntax::Json { looks_like: |request| has_field(request, "toolName"), convert },
};

fn convert(request: Value, reading: Reading) -> Converted {
    let Some(call) = ToolCall::read(reading.log.root(&request), reading.text) else {
        return Err(reading.log.finish());
    };
    let mut set = reading.check(Some(call.to_set()))?;
    call.complete(&mut set);
    Ok((set, Some(Arc::new(call))))
}

impl Original for ToolCall {
    fn to_value(&self) -> Option<Value> {
        Some(self.source.as_str().into())
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        serde_json::from_str(&self.reply_json(given)).unwrap_or_default()
    }

    fn verbatim_reply(&self, given: &[AskAndAnswer]) -> Option<String> {
        Some(self.reply_json(given))
    }
}

#[derive(Debug)]
struct ToolCall {
    source: String,
    name: String,
    description: Option<String>,
    input: Arc<CallInput>,
}

#[derive(Debug, Default)]
struct CallInput {
    arguments: Vec<Arc<Argument>>,
    schema: Arc<Value>,
}

impl CallInput {
    fn json_after(&self, given: &[Given]) -> String {
        let mut members = Vec::new();
        for (argument, given) in self.arguments.iter().zip(given) {
            match (&argument.key, argument.json_after(*given)) {
                (None, Some(whole)) => return whole,
                (Some(key), Some(json)) => members.push(format!("{key}:{json}")),
                (_, None) => {}
            }
        }
        format!("{{{}}}", members.join(","))
    }

    /// The rules that cannot be checked, and that belong to no one argument.
    fn unchecked(&self) -> Vec<String> {
        let parts = schema::parts(&self.schema);
        let of_arguments =
            parts.iter().flat_map(|part| part["properties"].as_object()).flat_map(|all| all.values());
        Survey::of(vec![&self.schema], &Vec::from_iter(of_arguments), &self.schema).unchecked
    }
}

impl CallRules for CallInput {
    fn check(&self, given: &[Given]) -> Result<(), Message> {
        let json = self.json_after(given);
        // Each argument has been parsed, so only their size or depth together can fail.
        let input = json::parse(&json).map_err(|_| Text::TextOverLimit)?;
        schema::check(&self.schema, &input, json.len(), &self.schema).map_err(argument::in_words)
    }
}

impl ToolCall {
    /// `text` is what the request was parsed from, or empty.
    fn read(root: Node, text: &str) -> Option<Self> {
        let call = root.object()?;
        let name = call.require("toolName", "\"deploy\"").and_then(|name| name.filled_str());
        let input = call.require("input", r#"{"region": "eu"}"#)?;
        let written = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end));
        let source = written.filter(|written| json::parse(written).as_ref() == Ok(call.node.value));
        let source = source.map_or_else(|| call.node.value.to_string(), str::to_owned);
        let mut json = verbatim::member(&source, "input")?;
        // Some APIs hand a call's arguments over as a string of JSON.
        if let Some(inner) =
            input.value.as_str().filter(|inner| json::parse(inner).is_ok_and(|inner| inner.is_object()))
        {
            input.warn("repaired: parsed the JSON in this string; send it unquoted");
            json = inner.trim_start_matches('\u{feff}').trim().to_owned();
        }
        conversion::warn_of_unknown_fields(call.node.value, FIELDS, call.node.log);
        let given_schema = call.get("inputSchema").filter(|schema| !schema.value.is_null());
        given_schema
            .into_iter()
            .filter(|schema| !schema.value.is_boolean())
            .for_each(|schema| drop(schema.object()));
        let schema = Arc::new(call.node.value["inputSchema"].clone());
        let arguments = match json.starts_with('{') {
            true => arguments(&input, &json, &schema)?,
            false => vec![Argument::new(None, Some(json), vec![&schema], Vec::new(), &schema, true)],
        };
        let input = Arc::new(CallInput { arguments: arguments.into_iter().map(Arc::new).collect(), schema });
        let description = non_blank(&call.node.value["description"]).map(str::to_owned);
        Some(Self { name: reveal(name?), source, description, input })
    }

    fn prompts(&self) -> [Message; 2] {
        [Text::CallQuestion.with("tool", &self.name), Text::CallReason.into()]
    }

    fn to_set(&self) -> Value {
        let [question, why] = self.prompts().map(|prompt| prompt.to_string());
        let (help, meta) = (self.description.clone().into(), vec![("span", "full".into())]);
        let approved =
            NewAsk { id: "approved", kind: "confirm", prompt: &question, help, meta, ..NewAsk::default() };
        let mut reason =
            NewAsk { id: "reason", kind: "text", prompt: &why, is_optional: true, ..NewAsk::default() }
                .build();
        reason["when"] = object(vec![("ask", "approved".into()), ("is", false.into())]);
        let asks = self
            .input
            .arguments
            .iter()
            .map(|argument| argument.ask.clone())
            .chain([approved.build(), reason]);
        build::set(asks.collect(), Some(&self.name), Mode::All)
    }

    /// Gives the set, once it is read, what its JSON has no place for.
    fn complete(&self, set: &mut AskSet) {
        set.set_call_rules(self.input.clone());
        // Each wrong value would be reported as a guess that is not offered.
        set.warnings_mut().retain(|warning| !warning.path.ends_with("/agentGuess"));
        let mut asks = set.converted_asks();
        for (argument, mut ask) in self.input.arguments.iter().zip(&mut asks) {
            argument.complete(&mut ask);
        }
        for ((mut ask, prompt), unchecked) in
            asks.zip(self.prompts()).zip([self.input.unchecked(), Vec::new()])
        {
            ask.set_own_prompt(prompt);
            ask.set_unchecked_rules(unchecked);
        }
    }

    fn reply_json(&self, given: &[AskAndAnswer]) -> String {
        let [.., approved, reason] = given else { return String::new() };
        if *approved.value() != true {
            let reason = non_blank(reason.value()).map(str::trim);
            return object(vec![("approved", false.into()), ("reason", reason.into())]).to_string();
        }
        let given =
            given.iter().map(|given| Given::in_answer(given.answer.map_or(&Value::Null, Answer::as_value)));
        format!(r#"{{"approved":true,"input":{}}}"#, self.input.json_after(&Vec::from_iter(given)))
    }
}

/// Those of the input in their order, and then those that only its schema names.
fn arguments(input: &Node, json: &str, root: &Arc<Value>) -> Option<Vec<Argument>> {
    let (members, mut names, parts) = (verbatim::members(json), HashSet::new(), schema::parts(root));
    for (key, _) in &members {
        if !names.insert(json::as_text(&json::parse(key).ok()?)) {
            input.error(&format!("the key {} is there twice; give it once", json::printable(key)));
        }
    }
    let branches = schema::branches(root);
    let absent: Vec<String> = schema::names(&parts)
        .chain(schema::required_at_times(&branches))
        .filter(|name| names.insert((*name).to_owned()))
        .map(|name| Value::from(name).to_string())
        .collect();
    let (count, most) = (members.len() + absent.len(), MAX_ASKS - 2);
    if count > most {
        input.error(&format!("{count} arguments are over the limit of {most}"));
        return None;
    }
    let required: HashSet<&str> = schema::required(&parts).collect();
    let argument = |(key, json): (&str, Option<String>)| {
        let name = json::as_text(&json::parse(key).unwrap_or_default());
        let [schemas, possible] = [&parts, &branches]
            .map(|parts| parts.iter().flat_map(|part| schema::of_member(part, &name)).collect());
        Argument::new(Some(key), json, schemas, possible, root, required.contains(name.as_str()))
    };
    let given = members.into_iter().map(|(key, json)| (key, Some(json)));
    Some(given.chain(absent.iter().map(|key| (key.as_str(), None))).map(argument).collect())
}
