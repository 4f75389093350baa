//! One argument of a tool call, as an ask that starts from its value.

use std::sync::Arc;

use askpanel_core::conversion::{ArgumentRules, ConvertedAsk, Given};
use askpanel_core::json::{self, verbatim};
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::number;
use askpanel_core::{AskSet, Mode};
use askpanel_diff::reveal;
use serde_json::Value;

use super::schema::{self, Fault, Survey};
use crate::build::{self, NewAsk, fenced, non_blank};
use crate::formats::mcp_form;

const MOST_QUOTED_CHARACTERS: usize = 200;

#[derive(Debug)]
pub(super) struct Argument {
    /// As it was written. `None` where the input is no object, and is asked as a whole.
    pub(super) key: Option<String>,
    /// As it was written. `None` for one that only the schema names.
    json: Option<String>,
    pub(super) ask: Value,
    /// The flat schema that the ask was made from, if any.
    flat: Value,
    is_json: bool,
    /// All that the tool's schema says of it. References lead into `root`.
    schema: Value,
    root: Arc<Value>,
    is_required: bool,
    survey: Survey,
}

impl Argument {
    /// `schemas` are those of `root` that hold for it, and `possible` those that may.
    pub(super) fn new(
        key: Option<&str>,
        json: Option<String>,
        schemas: Vec<&Value>,
        possible: Vec<&Value>,
        root: &Arc<Value>,
        is_required: bool,
    ) -> Self {
        let name = key.and_then(|key| json::parse(key).ok()).map(|name| json::as_text(&name));
        let id = name.as_ref().map_or("input".to_owned(), |name| format!("input.{name}"));
        let schema = match schemas[..] {
            [only] => only.clone(),
            _ => json::object(vec![("allOf", schemas.iter().copied().cloned().collect())]),
        };
        let value = json.as_deref().and_then(|json| json::parse(json).ok());
        let field = match value.as_ref().zip(json.as_deref()) {
            None => field(&id, &schema, root, None),
            Some((value, json)) if schema::check(&schema, value, json.len(), root).is_err() => {
                // The field is the schema's, whether or not it can hold what is wrong.
                let holding = fits_a_field(value, json).then(|| field(&id, &schema, root, Some(value)));
                holding.flatten().or_else(|| field(&id, &schema, root, None))
            }
            Some((value, json)) if fits_a_field(value, json) => field(&id, &schema, root, Some(value))
                .or_else(|| field(&id, &schema_by_type(value)?, root, Some(value))),
            Some(_) => None,
        };
        let is_json = field.is_none();
        let (mut ask, flat) = field.unwrap_or_else(|| (json_editor(&id, json.as_deref()), Value::Null));

        // The name, and not a title, as it is the call that is approved.
        ask["prompt"] =
            reveal(name.as_deref().filter(|name| !name.is_empty()).or(key).unwrap_or("input")).into();
        let help = schemas
            .iter()
            .find_map(|schema| non_blank(&schema["description"]).or(non_blank(&schema["title"])));
        help.filter(|_| key.is_some()).into_iter().for_each(|help| ask["help"] = help.into());
        let mut survey = Survey::of(schemas, &[], root);
        survey.has_secret |= Survey::of(possible, &[], root).has_secret;
        let initial = ask["spec"]["initial"].as_str().filter(|_| !survey.has_secret);
        if let Some(revealed) = initial.and_then(with_hidden_characters) {
            ask["meta"] = build::ask_meta(vec![("details", fenced(&revealed).into())]);
        }
        Self {
            key: key.map(str::to_owned),
            json,
            ask,
            flat,
            is_json,
            schema,
            root: root.clone(),
            is_required,
            survey,
        }
    }

    /// Has its ask show its value, which stands unless it is changed, and keep its rules.
    pub(super) fn complete(self: &Arc<Self>, ask: &mut ConvertedAsk) {
        let proposed = ask.proposed().cloned().or_else(|| ask.input_for(ask.agent_guess.as_ref()?));
        ask.make_argument(self.clone(), proposed, self.survey.has_secret);
        ask.set_unchecked_rules(self.survey.unchecked.clone());
        mcp_form::enforce_on(&self.flat, ask);
    }

    /// Its JSON after the person's answer. `None` if the call is to be without it.
    pub(super) fn json_after(&self, given: Given) -> Option<String> {
        let new = match given {
            Given::Removed if self.key.is_some() => return None,
            Given::Removed | Given::Unchanged => return self.json.clone(),
            Given::Changed(Value::String(json)) if self.is_json => {
                return json::parse(json).ok().map(|_| json.clone()).or_else(|| self.json.clone());
            }
            Given::Changed(ids) if self.ask["type"] == "ask_select" => mcp_form::chosen(&self.flat, ids),
            Given::Changed(value) => value.clone(),
        };
        let is_same = |old: Value| old == new || (old.is_number() && old.as_f64() == new.as_f64());
        let old = self.json.clone().filter(|old| json::parse(old).is_ok_and(is_same));
        old.or_else(|| Some(new.to_string()))
    }
}

impl ArgumentRules for Argument {
    fn check(&self, given: Given) -> Result<(), Message> {
        let Some(json) = self.json_after(given) else {
            return if self.is_required { Err(Text::ArgumentMissing.into()) } else { Ok(()) };
        };
        let value = json::parse(&json).unwrap_or_default();
        // The tool may take the one that was not checked.
        if verbatim::repeats_a_key(&json, &value) {
            return Err(Text::KeyTwice.into());
        }
        schema::check(&self.schema, &value, json.len(), &self.root).map_err(|fault| match given {
            _ if fault.rule.is_empty() => in_words(fault),
            _ if self.schema == false => Text::ArgumentUnknown.into(),
            // Its field may be unable to show it.
            Given::Unchanged if !self.is_json && !self.survey.has_secret => {
                let mut characters = json.chars();
                let start: String = characters.by_ref().take(MOST_QUOTED_CHARACTERS).collect();
                let value = reveal(&start) + characters.next().map_or("", |_| "…");
                Text::ArgumentWrong.with("value", value).with("rule", fault.rule)
            }
            _ => in_words(fault),
        })
    }

    fn is_in_call(&self) -> bool {
        self.json.is_some()
    }

    fn is_required(&self) -> bool {
        self.is_required
    }
}

pub(super) fn in_words(Fault { path, rule }: Fault) -> Message {
    if rule.is_empty() {
        return Text::RulesTooMany.into();
    }
    if path.is_empty() { Text::RuleBroken.into() } else { Text::RuleBrokenAt.with("path", path) }
        .with("rule", rule)
}

fn schema_by_type(value: &Value) -> Option<Value> {
    let kind = match value {
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null | Value::Array(_) | Value::Object(_) => return None,
    };
    Some(json::object(vec![("type", kind.into())]))
}

/// A field of its own would show null as nothing, and a long number rounded.
fn fits_a_field(value: &Value, json: &str) -> bool {
    match value {
        Value::Null | Value::Object(_) => false,
        Value::Number(_) => {
            number::DecimalMark::Point.read(json).is_ok_and(|read| Some(read) == value.as_f64())
                && json.len() <= 15
        }
        _ => true,
    }
}

/// The ask for a schema, and the flat form of that. `None` if no field can ask it, or hold the value.
fn field(id: &str, schema: &Value, root: &Value, value: Option<&Value>) -> Option<(Value, Value)> {
    let (mut ask, flat) = mcp_form::lone_field(id, schema, root, value)?;
    // A date field would write the moment anew, in the person's time zone.
    if ask["type"] == "ask_date" {
        (ask["type"], ask["spec"]) =
            ("ask_text".into(), json::object(vec![("format", flat["format"].clone())]));
    }
    let set = AskSet::from_value(build::set(vec![ask.clone()], None, Mode::All)).ok()?;
    let (read, guess) = (&set.asks()[0], &ask["agentGuess"]);
    let shows_value = read.input_for(guess).is_some_and(|input| read.can_hold(&input));
    // An option's id is a text, which `5` and `"5"` would share.
    let is_own_choice =
        ask["type"] != "ask_select" || value.is_none_or(|value| mcp_form::chosen(&flat, guess) == *value);
    if value.is_some() && !(shows_value && is_own_choice) {
        return None;
    }
    if let Some(Value::String(text)) = value.filter(|_| ask["type"] == "ask_text") {
        ask.as_object_mut()?.shift_remove("agentGuess");
        // A line would cut what is long, and what is approved must be seen whole.
        ask["spec"]["multiline"] = (text.chars().count() > 30).into();
        ask["spec"]["initial"] = text.as_str().into();
    }
    Some((ask, flat))
}

fn json_editor(id: &str, json: Option<&str>) -> Value {
    let spec = vec![("format", "json".into()), ("initial", json.map(verbatim::pretty).into())];
    NewAsk { id, kind: "text", is_optional: true, spec, ..NewAsk::default() }.build()
}

/// The text with them spelled out, if it has characters that a field would not show.
fn with_hidden_characters(text: &str) -> Option<String> {
    text.lines().any(|line| reveal(line) != line).then(|| build::revealed(text))
}
