//! How a schema is laid out as asks. An object is a list of one row, so that each property is one ask however deep it goes.

use std::sync::Arc;

use askpanel_core::conversion::{ConvertedAsk, ListRule, TextRule};
use askpanel_core::json::{self, object};
use askpanel_core::strings::{Message, Text};
use serde_json::Value;

use super::{check, rules};

/// One ask, and what its answer stands for.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// Its JSON, without the items of a list.
    pub(crate) ask: Value,
    pub(super) holds: Holds,
    pub(super) schema: Arc<SchemaRule>,
    /// Its prompt, where that is askpanel's own word.
    pub(super) own_prompt: Option<Text>,
    /// The rules of its own that askpanel cannot check.
    pub(super) unchecked: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Holds {
    /// A value that one field takes, with its flat schema.
    Plain(Value),
    /// A text with rules that no field has.
    Text,
    /// A value that is typed as JSON.
    Json,
    /// The value of a list's only row.
    Group(Box<RowLayout>),
    /// An item for each row.
    List(Box<RowLayout>),
    /// A member for each row, named by the first ask.
    Map(Box<Slot>, Box<RowLayout>),
}

/// The asks of one row, and how their answers make a value.
#[derive(Clone, Debug)]
pub(crate) enum RowLayout {
    /// A value that needs no ask.
    Fixed(Value),
    One(Slot),
    Object(Vec<Member>),
    Tuple(Vec<Member>),
    /// A choice among kinds, whose options are numbered from 1, and the asks of each kind.
    Union(Slot, Vec<RowLayout>),
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(super) name: String,
    pub(super) layout: RowLayout,
    /// What is sent if it is left empty. `None` leaves it out.
    pub(super) if_empty: Option<Value>,
}

/// A schema, whose references lead into `root`.
#[derive(Debug)]
pub(super) struct SchemaRule {
    pub(super) schema: Value,
    pub(super) root: Arc<Value>,
}

impl SchemaRule {
    pub(super) fn check_value(&self, value: &Value) -> Result<(), Message> {
        check(&self.schema, value, value.to_string().len(), &self.root).map_err(super::Fault::in_words)
    }
}

impl TextRule for SchemaRule {
    fn check(&self, text: &str) -> Result<(), Message> {
        self.check_value(&text.into())
    }
}

#[derive(Debug)]
struct JsonRule(Arc<SchemaRule>);

impl TextRule for JsonRule {
    fn check(&self, text: &str) -> Result<(), Message> {
        // The field's own format says what is wrong with a text that is no JSON.
        let Ok(value) = json::parse(text) else { return Ok(()) };
        if json::verbatim::repeats_a_key(text, &value) {
            Err(Text::KeyTwice.into())
        } else {
            self.0.check_value(&value)
        }
    }
}

impl ListRule for Slot {
    fn check(&self, rows: &Value) -> Result<(), Message> {
        self.schema.check_value(&self.value_of(rows)?)
    }
}

impl Slot {
    pub(crate) fn id(&self) -> &str {
        self.ask["id"].as_str().unwrap_or_default()
    }

    /// Whether its ask is a list.
    pub(crate) fn is_nested(&self) -> bool {
        matches!(self.holds, Holds::Group(_) | Holds::List(_) | Holds::Map(..))
    }

    /// The asks of a row, if it is a list.
    fn items(&self) -> Vec<Placed<'_>> {
        match &self.holds {
            Holds::Plain(_) | Holds::Text | Holds::Json => Vec::new(),
            Holds::Group(row) | Holds::List(row) => row.slots(),
            Holds::Map(key, row) => [(&**key, None)].into_iter().chain(row.slots()).collect(),
        }
    }

    /// The rules that cannot be checked, in it or within it.
    pub(crate) fn all_unchecked(&self) -> Vec<String> {
        let within = self.items().into_iter().flat_map(|(item, _)| item.all_unchecked());
        self.unchecked.iter().cloned().chain(within).collect()
    }

    /// Its whole JSON. `shown` are the answers that it is to start from.
    pub(crate) fn to_ask(&self, shown: &[&Value]) -> Value {
        let mut ask = self.ask.clone();
        if self.is_nested() {
            let rows = Vec::from_iter(shown.iter().flat_map(|rows| super::items(rows)));
            ask["spec"]["items"] = asks_of(self.items(), &rows).into();
        } else if shown.iter().filter_map(|text| text.as_str()).any(needs_lines) && ask["type"] == "ask_text"
        {
            ask["spec"]["multiline"] = true.into();
        }
        ask
    }

    /// Gives its ask, once that is read, the rules that its JSON has no place for.
    pub(crate) fn complete(&self, ask: &mut ConvertedAsk) {
        self.complete_with(self.is_nested().then(|| Arc::new(self.clone()) as _), ask);
    }

    fn complete_with(&self, rule: Option<Arc<dyn ListRule>>, ask: &mut ConvertedAsk) {
        self.own_prompt.into_iter().for_each(|prompt| ask.set_own_prompt(prompt.into()));
        ask.set_unchecked_rules(self.unchecked.clone());
        match &self.holds {
            Holds::Plain(flat) => rules::enforce_on(flat, ask),
            Holds::Text => ask.add_text_rule(self.schema.clone()),
            Holds::Json => ask.add_text_rule(Arc::new(JsonRule(self.schema.clone()))),
            Holds::Group(_) | Holds::List(_) | Holds::Map(..) => {
                let items = self.items();
                ask.complete_list(rule, &mut |position, item| items[position].0.complete_with(None, item));
            }
        }
    }
}

/// A line would cut what is long, and what is approved must be seen whole.
fn needs_lines(text: &str) -> bool {
    text.chars().count() > 30 || text.contains('\n')
}

/// A slot, and the choice and the option on which it depends.
type Placed<'a> = (&'a Slot, Option<(&'a str, usize)>);

fn asks_of(slots: Vec<Placed>, rows: &[&Value]) -> Vec<Value> {
    let ask = |(slot, kind): Placed| {
        let mut ask = slot.to_ask(&Vec::from_iter(rows.iter().filter_map(|row| row.get(slot.id()))));
        if let Some((choice, number)) = kind {
            ask["when"] = object(vec![("ask", choice.into()), ("is", number.to_string().into())]);
        }
        ask
    };
    slots.into_iter().map(ask).collect()
}

impl RowLayout {
    pub(super) fn slots(&self) -> Vec<Placed<'_>> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::One(slot) => vec![(slot, None)],
            Self::Object(members) | Self::Tuple(members) => {
                members.iter().flat_map(|member| member.layout.slots()).collect()
            }
            Self::Union(choice, kinds) => {
                let of_kind = |(number, kind)| {
                    Self::slots(kind)
                        .into_iter()
                        .map(move |(slot, own)| (slot, own.or(Some((choice.id(), number)))))
                };
                [(choice, None)].into_iter().chain((1..).zip(kinds).flat_map(of_kind)).collect()
            }
        }
    }

    /// Its asks, to be those of a set.
    pub(crate) fn to_asks(&self) -> Vec<Value> {
        asks_of(self.slots(), &[])
    }

    /// [`Slot::complete`] for each of them.
    pub(crate) fn complete<'a>(&self, asks: impl Iterator<Item = ConvertedAsk<'a>>) {
        self.slots().into_iter().zip(asks).for_each(|((slot, _), mut ask)| slot.complete(&mut ask));
    }
}
