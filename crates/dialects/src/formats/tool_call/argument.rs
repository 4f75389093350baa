//! One argument of a tool call, as an ask that starts from its value.

use std::sync::Arc;

use askpanel_core::conversion::{ArgumentRules, ConvertedAsk, Given};
use askpanel_core::json::{self, verbatim};
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::number;
use askpanel_core::{AskSet, Mode};
use askpanel_diff::reveal;
use serde_json::Value;

use crate::build::{self, NewAsk, fenced, non_blank};
use crate::schema::field::{chosen, lone_field, type_dates};
use crate::schema::{self, Layout, Slot, Survey, rules};

const MOST_QUOTED_CHARACTERS: usize = 200;

#[derive(Debug)]
pub(super) struct Argument {
    /// As it was written. `None` where the input is no object, and is asked as a whole.
    pub(super) key: Option<String>,
    /// As it was written. `None` for one that only the schema names.
    json: Option<String>,
    pub(super) ask: Value,
    /// Its ask as 0.1.0 wrote it, from which a draft's key is made.
    pub(super) released_ask: Value,
    /// Its layout and the rows that show its value, if its ask is a list.
    nested: Option<(Slot, Option<Value>)>,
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
    /// `schemas` are those of `root` that hold for it, and `possible` those that may. Its id starts with `prefix`.
    pub(super) fn new(
        prefix: &str,
        key: Option<&str>,
        json: Option<String>,
        schemas: Vec<&Value>,
        possible: Vec<&Value>,
        root: &Arc<Value>,
        is_required: bool,
    ) -> Self {
        let name = key.and_then(|key| json::parse(key).ok()).map(|name| json::as_text(&name));
        let id = name.as_ref().map_or(format!("{prefix}input"), |name| format!("{prefix}input.{name}"));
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
        let released_ask = ask.clone();
        let nested = (is_json && !survey.has_secret)
            .then(|| nested(&id, name.as_deref(), &schema, root, json.as_deref()))
            .flatten();
        if let Some((slot, rows)) = &nested {
            ask = slot.to_ask(&Vec::from_iter(rows));
            (ask["prompt"], ask["required"]) = (released_ask["prompt"].clone(), false.into());
            // The set then holds the value: for whoever else shows it, and for the key of its draft.
            rows.iter().for_each(|rows| ask["agentGuess"] = rows.clone());
            released_ask.get("help").into_iter().for_each(|help| ask["help"] = help.clone());
        }
        if name.is_some_and(|name| letters(&name) == letters(ask["help"].as_str().unwrap_or_default())) {
            ask.as_object_mut().and_then(|ask| ask.shift_remove("help"));
        }
        Self {
            released_ask,
            is_json: is_json && nested.is_none(),
            nested,
            key: key.map(str::to_owned),
            json,
            ask,
            flat,
            schema,
            root: root.clone(),
            is_required,
            survey,
        }
    }

    /// Has its ask show its value, which stands unless it is changed, and keep its rules.
    pub(super) fn complete(self: &Arc<Self>, ask: &mut ConvertedAsk) {
        self.nested.iter().for_each(|(slot, _)| slot.complete(ask));
        let shown = self.nested.as_ref().map_or(&ask.agent_guess, |(_, rows)| rows);
        let proposed = ask.proposed().cloned().or_else(|| ask.input_for(shown.as_ref()?));
        ask.make_argument(self.clone(), proposed, self.survey.has_secret);
        ask.set_unchecked_rules(self.survey.unchecked.clone());
        rules::enforce_on(&self.flat, ask);
    }

    /// Its JSON after the person's answer. `None` if the call is to be without it.
    pub(super) fn json_after(&self, given: Given) -> Option<String> {
        let new = match given {
            Given::Removed if self.key.is_some() => return None,
            Given::Removed | Given::Unchanged => return self.json.clone(),
            Given::Changed(Value::String(json)) if self.is_json => {
                return json::parse(json).ok().map(|_| json.clone()).or_else(|| self.json.clone());
            }
            Given::Changed(ids) if self.ask["type"] == "ask_select" => chosen(&self.flat, ids),
            Given::Changed(value) => match &self.nested {
                // Rows that make no value are refused by their list.
                Some((slot, _)) => slot.value_of(value).unwrap_or_default(),
                None => value.clone(),
            },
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
            _ if fault.rule.is_empty() => fault.in_words(),
            _ if self.schema == false => Text::ArgumentUnknown.into(),
            // Its field may be unable to show it.
            Given::Unchanged if !self.is_json && self.nested.is_none() && !self.survey.has_secret => {
                let mut characters = json.chars();
                let start: String = characters.by_ref().take(MOST_QUOTED_CHARACTERS).collect();
                let value = reveal(&start) + characters.next().map_or("", |_| "…");
                Text::ArgumentWrong.with("value", value).with("rule", fault.rule)
            }
            _ => fault.in_words(),
        })
    }

    fn is_in_call(&self) -> bool {
        self.json.is_some()
    }

    fn is_required(&self) -> bool {
        self.is_required
    }

    fn rows_of_json(&self, json: &str) -> Option<Value> {
        rows_for(&self.nested.as_ref()?.0, json)
    }
}

/// A text without case, spaces and signs, so that the title "Line Items" is seen to repeat the key `line_items`.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The list that asks for a schema, and its rows for the call's value. `None` unless they show all of that, exactly.
fn nested(
    id: &str,
    name: Option<&str>,
    schema: &Value,
    root: &Arc<Value>,
    json: Option<&str>,
) -> Option<(Slot, Option<Value>)> {
    let slot =
        Some(Layout::of_call(root).property(id, name.filter(|name| !name.is_empty()).unwrap_or(id), schema))
            .filter(Slot::is_nested)?;
    let Some(json) = json else { return Some((slot, None)) };
    let rows = rows_for(&slot, json)?;
    let set = AskSet::from_value(build::set(vec![slot.to_ask(&[&rows])], None, Mode::All)).ok()?;
    set.asks()[0].input_for(&rows).map(|_| (slot, Some(rows)))
}

fn rows_for(slot: &Slot, json: &str) -> Option<Value> {
    let value = json::parse(json)
        .ok()
        .filter(|value| !verbatim::repeats_a_key(json, value) && !verbatim::has_long_number(json))?;
    slot.answer_for(&value)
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
    let (mut ask, flat) = lone_field(id, schema, root, value)?;
    type_dates(&mut ask, &flat);
    let set = AskSet::from_value(build::set(vec![ask.clone()], None, Mode::All)).ok()?;
    let (read, guess) = (&set.asks()[0], &ask["agentGuess"]);
    let shows_value = read.input_for(guess).is_some_and(|input| read.can_hold(&input));
    // An option's id is a text, which `5` and `"5"` would share.
    let is_own_choice =
        ask["type"] != "ask_select" || value.is_none_or(|value| chosen(&flat, guess) == *value);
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
