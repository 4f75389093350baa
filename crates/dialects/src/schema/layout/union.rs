//! Lays a union out: a choice among its kinds, and the asks of each kind.

use std::sync::Arc;

use askpanel_core::json::as_text;
use askpanel_core::limits::MAX_LIST_DEPTH;
use askpanel_core::strings::{Message, Text};
use askpanel_diff::reveal;
use serde_json::Value;

use super::kinds::has_kinds;
use super::{Layout, Place, capitalised};
use crate::build::{self, NewAsk, non_blank};
use crate::schema::slot::{Holds, RowLayout, SchemaRule, Slot};
use crate::schema::{fields, flatten};

impl Layout {
    pub(super) fn union(&mut self, kinds: &[(Value, Value)], place: Place) -> Option<RowLayout> {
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
