use schemars::JsonSchema;
use serde_json::Value;

use super::ask_type::{AskType, Width, no_answer};
use super::choices::{self, CHOICES};
use super::ids::{IdChecker, are_distinct, ids_at};
use super::native::{self, Field, NativeForm};
use crate::form::{Edit, Input};
use crate::json::{Fields, Ids, Node, Object};
use crate::limits::MAX_CHOICES;
use crate::strings::Message;
use crate::values::DecimalMark;

/// The `spec` of `ask_rank`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct RankSpec {
    /// What there is to put in order.
    #[schemars(length(min = 2, max = MAX_CHOICES))]
    pub items: Vec<RankItem>,
}

/// One item of a ranking.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct RankItem {
    /// What the answer holds. Unique in the ask.
    pub id: String,
    /// What the person sees.
    pub label: String,
    /// Detail under the label.
    pub description: Option<String>,
}

impl RankSpec {
    fn ids(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.id.as_str()).collect()
    }
}

impl RankItem {
    fn title(&self) -> String {
        choices::title(&self.label, self.description.as_deref())
    }
}

impl AskType for RankSpec {
    const FIELDS: Fields = &[("items", CHOICES)];

    fn read(spec: &Object) -> Self {
        let mut ids = Ids::default();
        let list = spec.require("items", r#"[{"id": "a", "label": "Speed"}, {"id": "b", "label": "Cost"}]"#);
        let nodes = list.map(|list| list.list("items", 2, MAX_CHOICES)).unwrap_or_default();
        let items = nodes.into_iter().filter_map(Node::object).map(|item| RankItem {
            id: ids.claim(&item).unwrap_or_default().to_owned(),
            label: item.required_string("label", "\"Speed\""),
            description: item.string("description"),
        });
        Self { items: items.collect() }
    }

    fn width(&self) -> Width {
        Width::PrefersFull
    }

    fn holds(&self, input: &Input) -> bool {
        let count = self.items.len();
        matches!(input, Input::Picks(order) if order.len() == count && are_distinct(order, count))
    }

    fn edit(&self, input: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let Edit::Move(from, to) = edit else { return None };
        let mut order = match input {
            Input::Picks(order) => order.clone(),
            _ => (0..self.items.len()).collect(),
        };
        if from.max(to) >= order.len() {
            return None;
        }
        let item = order.remove(from);
        order.insert(to, item);
        Some(Input::Picks(order))
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let mut checker = IdChecker::new("item", self.ids());
        let order = checker.take_list(value)?;
        checker.is_complete(value).then_some(Input::Picks(order))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Picks(order) = input else { return Err(no_answer()) };
        Ok(ids_at(&self.ids(), order))
    }

    fn hints(&self) -> Vec<String> {
        vec!["First is highest.".to_owned()]
    }

    fn relayed_choices(&self) -> Vec<String> {
        self.items.iter().map(|item| choices::relayed(&item.id, &item.title())).collect()
    }

    fn value_shape(&self) -> &'static str {
        "a list of all the ids in brackets, highest first"
    }

    fn describe(&self, input: &Input) -> String {
        choices::join_picked(&self.items, input.picks(), |item| &item.label)
    }

    fn slow_reason(&self) -> Option<&'static str> {
        (self.items.len() > 4).then_some("ask_rank.items>4")
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        let titles = self.items.iter().map(|item| (item.id.as_str(), item.title())).collect();
        let schema = native::one_of(titles, has_titled_enums);
        let place = |at| Field::numbered("place", at, format!("Place {}", at + 1), schema.clone());
        NativeForm::of((0..self.items.len()).map(place))
    }

    fn native_value(&self, content: &Value) -> Result<Value, String> {
        let place = |at| native::numbered_value(content, "place", at).cloned();
        (0..self.items.len()).map(place).collect::<Option<_>>().ok_or_else(|| native::UNFILLED.to_owned())
    }

    fn native_fault(&self) -> Option<&'static str> {
        Some("Give each item one place.")
    }
}
