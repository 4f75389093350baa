//! From answers to the value that a schema describes, and back.

use askpanel_core::json;
use askpanel_core::limits::MAX_ROWS;
use askpanel_core::strings::{Message, Text};
use askpanel_diff::reveal;
use serde_json::{Map, Value};

use super::slot::{Holds, Member, RowLayout, Slot};
use super::{field, items};

/// The answers of one row, by id.
type Answers = Map<String, Value>;

impl Slot {
    /// The value that an answer to its ask stands for.
    pub(crate) fn value_of(&self, answer: &Value) -> Result<Value, Message> {
        let missing = || Message::from(Text::AnswerRequired);
        match &self.holds {
            Holds::Plain(flat) => {
                field::value_of(self.ask["type"].as_str().unwrap_or_default(), flat, answer)
                    .ok_or(Text::PatternUnmet.into())
            }
            Holds::Text => Ok(answer.clone()),
            Holds::Json => json::parse(answer.as_str().unwrap_or_default()).map_err(|_| missing()),
            Holds::Group(row) => row.value_of(&answer[0])?.ok_or_else(missing),
            Holds::List(row) => {
                items(answer).map(|answers| row.value_of(answers)?.ok_or_else(missing)).collect()
            }
            Holds::Map(key, row) => {
                let mut members = Map::new();
                for answers in items(answer) {
                    let name = json::as_text(&key.value_of(&answers[key.id()])?);
                    if members.insert(name, row.value_of(answers)?.ok_or_else(missing)?).is_some() {
                        return Err(Text::KeyTwice.into());
                    }
                }
                Ok(members.into())
            }
        }
    }

    /// The answer that stands for exactly this value, if its fields can show all of that.
    pub(crate) fn answer_for(&self, value: &Value) -> Option<Value> {
        let answer = self.spread(value)?;
        (self.value_of(&answer).ok()? == *value).then_some(answer)
    }

    fn spread(&self, value: &Value) -> Option<Value> {
        // A field shows neither of these, and a blank one is no answer.
        let shows = |text: &str| {
            !text.trim().is_empty() && text.lines().all(|line| reveal(line) == line) && !text.contains('\r')
        };
        let row_of = |row: &RowLayout, value, mut answers: Answers| {
            row.spread(value, &mut answers)?;
            (!answers.is_empty()).then(|| Value::from(answers))
        };
        let answer = match (&self.holds, self.ask["type"].as_str()?, value) {
            (Holds::Json, ..) => Some(format!("{value:#}")).filter(|json| shows(json))?.into(),
            (Holds::Plain(flat), "ask_select", _) => {
                let (ids, is_multiple) = (field::ids_for(value), self.ask["spec"]["multiple"] == true);
                // Ticked options show, and are sent, in the order of the options.
                let mut options = items(&self.ask["spec"]["options"]);
                let mut is_next = |id: &Value| options.any(|option| option["id"] == *id);
                let are_options =
                    if is_multiple { ids.is_array() && items(&ids).all(is_next) } else { is_next(&ids) };
                (are_options && field::chosen(flat, &ids) == *value).then_some(ids)?
            }
            (_, "ask_text" | "ask_date", Value::String(text)) if shows(text) => value.clone(),
            (_, "ask_number", Value::Number(_)) | (_, "ask_confirm", Value::Bool(_)) => value.clone(),
            (Holds::Group(row), ..) => vec![row_of(row, value, Answers::new())?].into(),
            (Holds::List(row), _, Value::Array(list)) if list.len() <= MAX_ROWS => {
                list.iter().map(|item| row_of(row, item, Answers::new())).collect::<Option<_>>()?
            }
            (Holds::Map(key, row), _, Value::Object(members)) if members.len() <= MAX_ROWS => {
                let member = |(name, member): (&String, _)| {
                    let key = (key.id().to_owned(), key.spread(&name.as_str().into())?);
                    row_of(row, member, Answers::from_iter([key]))
                };
                members.iter().map(member).collect::<Option<_>>()?
            }
            _ => return None,
        };
        Some(answer)
    }
}

impl Member {
    fn value_of(&self, answers: &Value) -> Result<Option<Value>, Message> {
        Ok(self.layout.value_of(answers)?.or_else(|| self.if_empty.clone()))
    }

    fn spread(&self, value: &Value, answers: &mut Answers) -> Option<()> {
        if self.if_empty.as_ref() == Some(value) { Some(()) } else { self.layout.spread(value, answers) }
    }
}

impl RowLayout {
    /// The value that a row's answers make. `None` if its only ask, or its choice, has no answer.
    pub(crate) fn value_of(&self, answers: &Value) -> Result<Option<Value>, Message> {
        let answer_to = |slot: &Slot| answers.get(slot.id()).filter(|answer| !answer.is_null());
        Ok(match self {
            Self::Fixed(value) => Some(value.clone()),
            Self::One(slot) => answer_to(slot).map(|answer| slot.value_of(answer)).transpose()?,
            Self::Object(members) => {
                let mut object = Map::new();
                for member in members {
                    object.extend(member.value_of(answers)?.map(|value| (member.name.clone(), value)));
                }
                Some(object.into())
            }
            Self::Tuple(members) => {
                let values = members.iter().map(|member| member.value_of(answers));
                values.collect::<Result<Option<Vec<_>>, _>>()?.map(Value::from)
            }
            Self::Union(choice, kinds) => {
                let kind = || kinds.get(answer_to(choice)?.as_str()?.parse::<usize>().ok()?.checked_sub(1)?);
                kind().map(|kind| kind.value_of(answers)).transpose()?.flatten()
            }
        })
    }

    fn spread(&self, value: &Value, answers: &mut Answers) -> Option<()> {
        match self {
            Self::Fixed(fixed) => (fixed == value).then_some(()),
            Self::One(slot) => {
                slot.spread(value).map(|answer| _ = answers.insert(slot.id().to_owned(), answer))
            }
            Self::Object(members) => value.as_object()?.iter().try_for_each(|(name, given)| {
                members.iter().find(|member| member.name == *name)?.spread(given, answers)
            }),
            Self::Tuple(members) => {
                let list = value.as_array().filter(|list| list.len() == members.len())?;
                members.iter().zip(list).try_for_each(|(member, given)| member.spread(given, answers))
            }
            Self::Union(choice, kinds) => (1_usize..).zip(kinds).find_map(|(number, kind)| {
                let mut own = Answers::from_iter([(choice.id().to_owned(), number.to_string().into())]);
                kind.spread(value, &mut own).map(|()| answers.extend(own))
            }),
        }
    }
}
