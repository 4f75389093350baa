//! One argument of a tool call, as an ask that starts from its value.

use serde_json::Value;

use crate::dialects::build::{self, NewAsk, fenced, non_blank};
use crate::dialects::mcp_form;
use crate::diff::reveal;
use crate::json::{self, verbatim};
use crate::{AskSet, Mode, numeral};

#[derive(Clone, Debug)]
pub(super) struct Argument {
    /// As it was written. `None` where the input is no object, and is asked as a whole.
    pub(super) key: Option<String>,
    /// As it was written. `None` for one that only the schema names.
    pub(super) json: Option<String>,
    pub(super) ask: Value,
    /// The flat schema that the ask was made from, if any.
    pub(super) schema: Value,
    is_json: bool,
}

impl Argument {
    /// `root` is the schema of the whole input.
    pub(super) fn new(key: Option<&str>, json: Option<String>, root: &Value) -> Self {
        let name = key.and_then(|key| json::parse(key).ok()).map(|name| json::as_text(&name));
        let id = name.as_ref().map_or("input".to_owned(), |name| format!("input.{name}"));
        let declared = name.as_ref().map_or(&Value::Null, |name| &root["properties"][name]);
        let value = json.as_deref().and_then(|json| json::parse(json).ok());
        let fits_a_field =
            value.as_ref().zip(json.as_deref()).is_none_or(|(value, json)| fits_a_field(value, json));
        let by_value = || {
            let kind = match value.as_ref()? {
                Value::String(_) => "string",
                Value::Number(_) => "number",
                Value::Bool(_) => "boolean",
                _ => return None,
            };
            field(&id, &json::object(vec![("type", kind.into())]), root, value.as_ref())
        };
        let field =
            fits_a_field.then(|| field(&id, declared, root, value.as_ref()).or_else(by_value)).flatten();
        let is_json = field.is_none();
        let (mut ask, schema) = field.unwrap_or_else(|| (json_editor(&id, json.as_deref()), Value::Null));

        // The name, and not a title, as it is the call that is approved.
        ask["prompt"] =
            reveal(name.as_deref().filter(|name| !name.is_empty()).or(key).unwrap_or("input")).into();
        if let Some(help) = non_blank(&declared["description"]).or(non_blank(&declared["title"])) {
            ask["help"] = help.into();
        }
        if let Some(revealed) = with_hidden_characters(ask["spec"]["initial"].as_str().unwrap_or_default()) {
            ask["meta"] = build::ask_meta(vec![("details", fenced(&revealed).into())]);
        }
        Self { key: key.map(str::to_owned), json, ask, schema, is_json }
    }

    /// Its JSON after the person's answer, which is null if they left it alone.
    pub(super) fn answered(&self, value: &Value) -> Option<String> {
        let new = match value {
            Value::Null => return self.json.clone(),
            Value::String(json) if self.is_json => return json::parse(json).ok().map(|_| json.clone()),
            ids if self.ask["type"] == "ask_select" => mcp_form::chosen(&self.schema, ids),
            value => value.clone(),
        };
        let is_same = |old: Value| old == new || (old.is_number() && old.as_f64() == new.as_f64());
        let old = self.json.clone().filter(|old| json::parse(old).is_ok_and(is_same));
        old.or_else(|| Some(new.to_string()))
    }
}

/// A field of its own would show null as nothing, and a long number rounded.
fn fits_a_field(value: &Value, json: &str) -> bool {
    match value {
        Value::Null | Value::Object(_) => false,
        Value::Number(_) => {
            numeral::DecimalMark::Point.read(json).is_ok_and(|read| Some(read) == value.as_f64())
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
    let shows_value = read.suggestion.is_some() || (*guess == "" && ask["type"] == "ask_text");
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
