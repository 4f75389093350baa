//! Lays a schema out as asks. What has no form, such as a type that contains itself, is typed as JSON.

use std::collections::HashMap;
use std::sync::Arc;

use askpanel_core::conversion::has_secret_mark;
use askpanel_core::json::{as_text, object};
use askpanel_core::limits::{MAX_ITEMS, MAX_LIST_DEPTH, MAX_ROWS};
use askpanel_core::strings::{Message, Text};
use askpanel_diff::reveal;
use serde_json::Value;

use super::slot::{Holds, Member, RowLayout, SchemaRule, Slot};
use super::survey::UNCHECKED_KEYWORDS;
use super::{Survey, field, fields, flatten, items};
use crate::build::{self, NewAsk, non_blank};

/// References may double at each level.
const MOST_STEPS: usize = 20_000;
const MOST_LEVELS: usize = 36;
/// Pydantic writes a `Decimal` as a number or a text, and the number is enough. Some versions give that text a pattern.
const DECIMAL_PATTERN: &str = "^(?!^[-+.]*$)";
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

    /// A schema's alternatives, but for null: each as it is written, and with all else that the schema says.
    fn kinds(&self, schema: &Value) -> Option<Vec<(Value, Value)>> {
        let mut shared = flatten::merged(schema, &self.root)?;
        let keyword = ["anyOf", "oneOf", "type"].into_iter().find(|keyword| shared[keyword].is_array());
        // Such alternatives only say which of the properties must be there.
        let only_demands = |keyword: &&str| {
            shared.get("properties").is_some()
                && items(&shared[keyword]).all(|kind| {
                    kind.is_object() && kind.get("properties").is_none() && kind.get("$ref").is_none()
                })
        };
        let Some(keyword) = keyword.filter(|keyword| !only_demands(keyword)) else {
            return Some(vec![(schema.clone(), shared)]);
        };
        let written =
            shared.as_object_mut()?.shift_remove(keyword).filter(|kinds| kinds.get(MAX_ITEMS).is_none())?;
        let is_null = |kind: &Value| {
            kind == "null" || kind["type"] == "null" || kind.get("const") == Some(&Value::Null)
        };
        let is_decimal = |kind: &Value| {
            let is_any_text = kind["type"] == "string" && fields(kind).count() == 1;
            (is_any_text && written[0]["type"] == "number" && written[1] == *kind && !self.is_call)
                || kind["pattern"].as_str().is_some_and(|pattern| pattern.starts_with(DECIMAL_PATTERN))
        };
        let has_number = items(&written).any(|kind| kind["type"] == "number");
        let kind = |kind: &Value| {
            let kind = if keyword == "type" { object(vec![("type", kind.clone())]) } else { kind.clone() };
            let whole = flatten::merged(
                &object(vec![("allOf", vec![shared.clone(), kind.clone()].into())]),
                &self.root,
            )?;
            Some((kind, whole))
        };
        let is_left_out = |kind: &Value| is_null(kind) || (has_number && is_decimal(kind));
        items(&written).filter(|kind| !is_left_out(kind)).map(kind).collect()
    }

    fn sole_kind(&self, schema: &Value) -> Option<Value> {
        let [(_, kind)] = <[_; 1]>::try_from(self.kinds(schema)?).ok()?;
        Some(kind)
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

    /// `depth` counts the list that this makes.
    fn nested(&mut self, id: &str, label: &str, schema: &Value, depth: usize) -> Option<(Value, Holds)> {
        let place = Place { prefix: "", label, depth, tag: None };
        (depth <= MAX_LIST_DEPTH).then_some(())?;
        let (holds, [min, max]) = match &self.kinds(schema)?[..] {
            [] => return None,
            [(written, kind)] if !has_members(kind) && !has_kinds(kind) => {
                self.within(written, |layout| layout.collection(kind, place))?
            }
            _ => (Holds::Group(self.items_row(schema, place)?), [1, 1]),
        };
        let spec =
            vec![("min", (min > 0).then_some(min).into()), ("max", (max < MAX_ROWS).then_some(max).into())];
        Some((NewAsk { id, kind: "list", spec, ..NewAsk::default() }.build(), holds))
    }

    /// A list or a map, with its fewest and its most rows.
    fn collection(&mut self, kind: &Value, place: Place) -> Option<(Holds, [usize; 2])> {
        let bounds = |keywords: [&str; 2]| {
            let [min, max] =
                keywords.map(|keyword| kind[keyword].as_u64().and_then(|count| usize::try_from(count).ok()));
            let [min, max] = [min.unwrap_or(0), max.unwrap_or(MAX_ROWS).min(MAX_ROWS)];
            (min.max(1) <= max).then_some([min, max])
        };
        if kind["type"] == "array" {
            let row = self.items_row(&kind["items"], place).filter(|row| !row.slots().is_empty())?;
            return Some((Holds::List(row), bounds(["minItems", "maxItems"])?));
        }
        let by_pattern = Vec::from_iter(fields(&kind["patternProperties"]));
        let (pattern, member) = match by_pattern[..] {
            _ if kind["type"] != "object" => return None,
            [(pattern, member)] => (Some(pattern.as_str()), member),
            _ => (None, &kind["additionalProperties"]),
        };
        let text = object(vec![("type", "string".into()), ("pattern", pattern.into())]);
        let names =
            object(vec![("allOf", [text].into_iter().chain(kind.get("propertyNames").cloned()).collect())]);
        let [key, value] = [Text::FieldKey, Text::FieldValue].map(|text| Message::from(text).to_string());
        let mut row = self.items_row(member, Place { prefix: "value.", label: &value, ..place })?;
        if let RowLayout::One(slot) = &mut *row {
            slot.own_prompt = Some(Text::FieldValue);
        }
        let key = Slot { own_prompt: Some(Text::FieldKey), ..self.slot("key", &key, &names, place.depth) };
        Some((Holds::Map(key.into(), row), bounds(["minProperties", "maxProperties"])?))
    }

    /// The row of a list, unless it would be one box of JSON, or more than a list takes.
    fn items_row(&mut self, schema: &Value, place: Place) -> Option<Box<RowLayout>> {
        let row = self.row(schema, place)?;
        let is_json = matches!(&row, RowLayout::One(Slot { holds: Holds::Json, .. }));
        let is_empty_group = row.slots().is_empty() && place.prefix.is_empty();
        (!is_json && !is_empty_group && row.slots().len() < MAX_ITEMS).then(|| row.into())
    }

    fn row(&mut self, schema: &Value, place: Place) -> Option<RowLayout> {
        let one = |layout: &mut Self| {
            Some(RowLayout::One(layout.slot(
                &format!("{}value", place.prefix),
                place.label,
                schema,
                place.depth,
            )))
        };
        let kinds = self.kinds(schema).unwrap_or_default();
        match &kinds[..] {
            [(written, kind)] if has_members(kind) => {
                self.within(written, |layout| layout.members(kind, place))
            }
            [(written, kind)] if has_kinds(kind) => self.within(written, |layout| layout.row(kind, place)),
            [_, _, ..] if self.plain("id", schema, None).is_none() => {
                self.within(schema, |layout| layout.union(&kinds, place))
            }
            _ => one(self),
        }
    }

    fn members(&mut self, kind: &Value, place: Place) -> Option<RowLayout> {
        if let Some(positions) = positions(kind) {
            let member =
                |(number, schema): (usize, &Value)| self.member(&number.to_string(), schema, true, place);
            let mut members: Vec<Member> = positions.iter().enumerate().map(member).collect::<Option<_>>()?;
            for (member, number) in members.iter_mut().zip(1..) {
                if let RowLayout::One(slot) = &mut member.layout
                    && slot.ask["prompt"] == member.name
                {
                    slot.ask["prompt"] = format!("#{number}").into();
                }
            }
            return Some(RowLayout::Tuple(members));
        }
        let required = Vec::from_iter(items(&kind["required"]).filter_map(Value::as_str));
        required.iter().all(|name| kind["properties"].get(name).is_some()).then_some(())?;
        let members = fields(&kind["properties"]).filter(|(_, schema)| **schema != false);
        let members =
            members.map(|(name, schema)| self.member(name, schema, required.contains(&name.as_str()), place));
        members.collect::<Option<_>>().map(RowLayout::Object)
    }

    fn member(&mut self, name: &str, schema: &Value, is_required: bool, place: Place) -> Option<Member> {
        let name = Some(name.to_owned()).filter(|name| !name.is_empty())?;
        self.steps_left = self.steps_left.checked_sub(1)?;
        let is_null = is_required && schema["type"] == "null";
        if let Some(value) =
            self.only_value(schema).filter(|_| place.tag == Some(&name)).or(is_null.then_some(Value::Null))
        {
            return Some(Member { name, layout: RowLayout::Fixed(value), if_empty: None });
        }
        let mut slot =
            self.slot(&format!("{}{name}", place.prefix), &self.label(&name, schema), schema, place.depth);
        let empty_group = match &slot.holds {
            Holds::Group(row) => row.value_of(&Value::Null).ok().flatten(),
            _ => None,
        };
        let null = (!matches!(slot.holds, Holds::Json)).then_some(Value::Null);
        let if_empty = null
            .into_iter()
            .chain(empty_group)
            .find(|value| is_required && slot.schema.check_value(value).is_ok());
        if !is_required || if_empty.is_some() {
            slot.ask["required"] = false.into();
        }
        Some(Member { name, layout: RowLayout::One(slot), if_empty })
    }

    fn only_value(&self, schema: &Value) -> Option<Value> {
        let schema = flatten::merged(schema, &self.root)?;
        schema.get("const").or(schema["enum"].get(0).filter(|_| schema["enum"].get(1).is_none())).cloned()
    }

    fn union(&mut self, kinds: &[(Value, Value)], place: Place) -> Option<RowLayout> {
        let objects =
            || kinds.iter().map(|(_, kind)| &kind["properties"]).filter(|properties| properties.is_object());
        let is_tag = |name: &&String| {
            objects().count() > 1 && objects().all(|properties| self.only_value(&properties[name]).is_some())
        };
        let tag = objects()
            .next()
            .and_then(|first| fields(first).map(|(name, _)| name).find(is_tag))
            .map(String::as_str);
        let mut options: Vec<(String, RowLayout)> = Vec::new();
        for (written, kind) in kinds {
            if let Some(choices) = kind.as_object().filter(|_| !has_kinds(kind)).and_then(flatten::choices) {
                let choice = |choice: Value| {
                    let label = non_blank(&choice["title"])
                        .filter(|_| kind.get("const").is_none() || written.get("title").is_some());
                    (
                        label.map_or_else(|| as_text(&choice["const"]), str::to_owned),
                        RowLayout::Fixed(choice["const"].clone()),
                    )
                };
                options.extend(choices.into_iter().map(choice));
                continue;
            }
            let own = flatten::merged(written, &self.root)?;
            let by_tag =
                tag.and_then(|tag| self.only_value(&kind["properties"][tag])).map(|value| as_text(&value));
            let title =
                non_blank(&own["title"]).map(str::to_owned).filter(|_| !self.is_call || by_tag.is_none());
            let label = title.or(by_tag).unwrap_or_else(|| name_of_kind(kind));
            let prefix = format!("{}{}.", place.prefix, options.len() + 1);
            let place = Place { prefix: &prefix, label: &label, tag, ..place };
            let row = self.within(written, |layout| layout.row(&without_words(kind), place));
            let json =
                || RowLayout::One(self.slot(&format!("{prefix}value"), &label, written, MAX_LIST_DEPTH));
            let row = row.unwrap_or_else(json);
            options.push((label, row));
        }
        let listed =
            (1_usize..).zip(&options).map(|(number, (label, _))| build::option(&number.to_string(), label));
        let prompt = tag.map_or_else(
            || Message::from(Text::FieldKind).to_string(),
            |tag| match self.is_call {
                true => reveal(tag),
                false => capitalised(&tag.replace('_', " ")),
            },
        );
        let (id, spec) = (&format!("{}kind", place.prefix), vec![("options", listed.collect())]);
        let choice = Slot {
            ask: NewAsk { id, kind: "select", prompt: &prompt, spec, ..NewAsk::default() }.build(),
            holds: Holds::Plain(Value::Null),
            schema: Arc::new(SchemaRule { schema: true.into(), root: self.root.clone() }),
            own_prompt: tag.is_none().then_some(Text::FieldKind),
            unchecked: Vec::new(),
        };
        Some(RowLayout::Union(choice, options.into_iter().map(|(_, row)| row).collect()))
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

/// The schemas of a tuple's places.
fn positions(kind: &Value) -> Option<&Vec<Value>> {
    kind["prefixItems"].as_array().or(kind["items"].as_array())
}

/// Whether it is a tuple, or an object whose properties have names.
fn has_members(kind: &Value) -> bool {
    let is_closed = kind["additionalProperties"] == false && kind.get("patternProperties").is_none();
    positions(kind).is_some() || fields(&kind["properties"]).next().is_some() || is_closed
}

/// Whether one alternative has alternatives of its own.
fn has_kinds(kind: &Value) -> bool {
    !has_members(kind) && ["anyOf", "oneOf"].into_iter().any(|keyword| kind.get(keyword).is_some())
}

/// A kind without what the whole union says of itself.
fn without_words(kind: &Value) -> Value {
    let kept = fields(kind).filter(|(key, _)| !["description", "default"].contains(&key.as_str()));
    Value::Object(kept.map(|(key, value)| (key.clone(), value.clone())).collect())
}

fn name_of_kind(kind: &Value) -> String {
    let names = Vec::from_iter(fields(&kind["properties"]).take(3).map(|(name, _)| reveal(name)));
    let word = match kind["type"].as_str().unwrap_or_default() {
        _ if !names.is_empty() => return names.join(", "),
        "string" => return kind["format"].as_str().map_or("Text".to_owned(), capitalised),
        "integer" => "Whole number",
        "number" => "Number",
        "boolean" => "Yes or no",
        "array" => "List",
        "object" => "Keys and values",
        _ => "JSON",
    };
    word.to_owned()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
