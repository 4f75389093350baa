//! Lays out what takes rows: lists, maps, tuples and objects.

use askpanel_core::json::object;
use askpanel_core::limits::{MAX_ITEMS, MAX_LIST_DEPTH, MAX_ROWS};
use askpanel_core::strings::{Message, Text};
use serde_json::Value;

use super::kinds::{has_kinds, has_members, positions};
use super::{Layout, Place};
use crate::build::NewAsk;
use crate::schema::slot::{Holds, Member, RowLayout, Slot};
use crate::schema::{fields, items};

impl Layout {
    /// `depth` counts the list that this makes.
    pub(super) fn nested(
        &mut self,
        id: &str,
        label: &str,
        schema: &Value,
        depth: usize,
    ) -> Option<(Value, Holds)> {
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

    pub(super) fn row(&mut self, schema: &Value, place: Place) -> Option<RowLayout> {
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
}
