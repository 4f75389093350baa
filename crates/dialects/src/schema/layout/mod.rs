//! Lays a schema out as asks. What has no form, such as a type that contains itself, is typed as JSON.

mod kinds;
mod rows;
mod union;

use std::collections::HashMap;
use std::sync::Arc;

use askpanel_core::conversion::has_secret_mark;
use askpanel_core::strings::{Message, Text};
use askpanel_diff::reveal;
use serde_json::Value;

use super::slot::{Holds, RowLayout, SchemaRule, Slot};
use super::survey::UNCHECKED_KEYWORDS;
use super::{Survey, field, fields, flatten, items};
use crate::build::{NewAsk, non_blank};

/// References may double at each level.
const MOST_STEPS: usize = 20_000;
const MOST_LEVELS: usize = 36;
/// An object with no other keywords is right if each of its properties is.
const INDEPENDENT: &str =
    "type title description default examples properties required additionalProperties definitions id";

/// Whether a schema describes an object, a list or several kinds of value.
pub(crate) fn is_structured(schema: &Value, root: &Value) -> bool {
    flatten::merged(schema, root).is_some_and(|schema| {
        let is_container = |name: &Value| name == "object" || name == "array";
        items(&schema["type"]).chain([&schema["type"]]).any(is_container)
            || ["anyOf", "oneOf", "properties"].into_iter().any(|keyword| schema.get(keyword).is_some())
    })
}

pub(crate) struct Layout {
    root: Arc<Value>,
    /// In a tool's call, each field has its own name and no default, and a date stays as it was written.
    is_call: bool,
    /// The references that led to the schema at hand.
    trail: Vec<Value>,
    steps_left: usize,
    /// By a schema's JSON. Many fields may refer to one type, which may lead to all the others.
    surveys: HashMap<String, Survey>,
}

/// Where the asks of a row go.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// What their ids start with.
    prefix: &'a str,
    /// The prompt of a value that has no name.
    label: &'a str,
    /// How many lists they are within.
    depth: usize,
    /// The property that tells the kinds of a union apart, and so is not asked.
    tag: Option<&'a str>,
}

impl Layout {
    pub(crate) fn of_form(root: &Arc<Value>) -> Self {
        Self {
            root: root.clone(),
            is_call: false,
            trail: vec!["#".into()],
            steps_left: MOST_STEPS,
            surveys: HashMap::new(),
        }
    }

    pub(crate) fn of_call(root: &Arc<Value>) -> Self {
        Self { is_call: true, steps_left: MOST_STEPS / 10, ..Self::of_form(root) }
    }

    /// The asks for the root itself: one for each property, unless some rule ties those together.
    pub(crate) fn whole(&mut self) -> RowLayout {
        let root = self.root.clone();
        let label = non_blank(&root["title"])
            .map_or_else(|| Message::from(Text::FieldValue).to_string(), str::to_owned);
        let is_harmless = |key: &str| {
            key.starts_with('$') || key.starts_with("x-") || INDEPENDENT.split(' ').any(|known| known == key)
        };
        let is_independent = flatten::merged(&root, &root)
            .is_some_and(|merged| fields(&merged).all(|(key, _)| is_harmless(key)));
        let place = Place { prefix: "", label: &label, depth: 0, tag: None };
        match is_independent.then(|| self.row(&root, place)).flatten() {
            Some(row @ (RowLayout::Object(_) | RowLayout::Fixed(_))) => row,
            _ => RowLayout::One(self.slot("form", &label, &root, 0)),
        }
    }

    /// The required ask for a property of the root.
    pub(crate) fn property(&mut self, id: &str, name: &str, schema: &Value) -> Slot {
        self.slot(id, &self.label(name, schema), schema, 0)
    }

    fn label(&self, name: &str, schema: &Value) -> String {
        // A title from a reference names a type, which several properties may have.
        let has_borrowed_title =
            || self.sole_kind(schema).is_some_and(|schema| schema.get("title").is_some());
        match non_blank(&schema["title"]) {
            _ if self.is_call => reveal(name),
            Some(title) => title.to_owned(),
            None if has_borrowed_title() => capitalised(&name.replace('_', " ")),
            None => name.to_owned(),
        }
    }

    /// Looks into a schema, unless it is one of those that led here.
    fn within<T>(&mut self, schema: &Value, look: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let reference = schema.get("$ref").unwrap_or(&schema["allOf"][0]["$ref"]);
        self.steps_left = self.steps_left.checked_sub(1)?;
        if self.trail.len() > MOST_LEVELS || (!reference.is_null() && self.trail.contains(reference)) {
            return None;
        }
        self.trail.push(reference.clone());
        let found = look(self);
        self.trail.pop();
        found
    }

    fn slot(&mut self, id: &str, label: &str, schema: &Value, depth: usize) -> Slot {
        let sole = self.sole_kind(schema);
        let about = sole.as_ref().unwrap_or(schema);
        let default = about.get("default").filter(|default| !self.is_call && !default.is_null());
        let (mut ask, holds) = (self.plain(id, about, default))
            .or_else(|| self.nested(id, label, schema, depth + 1))
            .unwrap_or_else(|| typed(id, about["type"] == "string"));
        ask["prompt"] = label.into();
        if matches!(holds, Holds::Json) && about["type"] == "array" {
            ask["spec"]["placeholder"] = "[]".into();
        }
        ask.as_object_mut().and_then(|ask| ask.shift_remove("required"));
        non_blank(&about["description"]).into_iter().for_each(|help| ask["help"] = help.into());
        let unchecked = match holds {
            Holds::Text | Holds::Json => {
                let survey = self.surveys.entry(schema.to_string());
                let survey = survey.or_insert_with(|| Survey::of(vec![schema], &[], &self.root));
                survey.has_secret.then(|| ask["spec"]["secret"] = true.into());
                survey.unchecked.clone()
            }
            _ => UNCHECKED_KEYWORDS
                .into_iter()
                .filter(|keyword| about.get(keyword).is_some())
                .map(str::to_owned)
                .collect(),
        };
        if has_secret_mark(about) {
            ask["spec"]["secret"] = true.into();
        }
        let schema = Arc::new(SchemaRule { schema: schema.clone(), root: self.root.clone() });
        let mut slot = Slot { ask, holds, schema, own_prompt: None, unchecked };
        if !matches!(slot.holds, Holds::Plain(_)) {
            let guess = default
                .and_then(|default| slot.answer_for(default))
                .filter(|guess| *guess != Value::Array(Vec::new()));
            guess.into_iter().for_each(|guess| slot.ask["agentGuess"] = guess);
        }
        slot
    }

    fn plain(&self, id: &str, schema: &Value, default: Option<&Value>) -> Option<(Value, Holds)> {
        let (mut ask, flat) = field::lone_field(id, schema, &self.root, default)?;
        self.is_call.then(|| field::type_dates(&mut ask, &flat));
        Some((ask, Holds::Plain(flat)))
    }
}

/// The ask for a value that no field takes: a text, or else JSON.
fn typed(id: &str, is_text: bool) -> (Value, Holds) {
    let spec = vec![("format", (!is_text).then_some("json").into())];
    (
        NewAsk { id, kind: "text", spec, ..NewAsk::default() }.build(),
        if is_text { Holds::Text } else { Holds::Json },
    )
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
