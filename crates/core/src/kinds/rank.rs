use schemars::JsonSchema;
use serde_json::Value;

use super::choice::{Roster, are_distinct, ids_at};
use super::{Rules, no_answer};
use crate::form::Input;
use crate::json::{Ids, Node, Object};
use crate::limits::MAX_CHOICES;
use crate::numeral::DecimalMark;
use crate::strings::Message;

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
    pub(super) fn read(spec: &Object) -> Self {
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

    fn ids(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.id.as_str()).collect()
    }
}

impl Rules for RankSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        let mut roster = Roster::new("item", self.ids());
        let order = roster.take_list(value)?;
        roster.is_complete(value).then_some(Input::Picks(order))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Picks(order) = input else { return Err(no_answer()) };
        Ok(ids_at(&self.ids(), order))
    }

    fn holds(&self, input: &Input) -> bool {
        let count = self.items.len();
        matches!(input, Input::Picks(order) if order.len() == count && are_distinct(order, count))
    }
}
