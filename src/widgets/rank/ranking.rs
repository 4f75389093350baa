use askpanel_core::form::Edit;
use askpanel_core::kinds::RankItem;
use askpanel_core::strings::Text;
use askpanel_ui::browser::focus;
use leptos::html::{Button, Li};
use leptos::prelude::*;

use crate::state::Field;
use crate::widgets::choice::label_or_id;

const BETWEEN_DIGITS_MS: f64 = 1500.0;

/// What the rows of a ranking share. An item is named by its position in the spec.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    pub(super) field: Field,
    rows: StoredValue<Vec<Row>>,
    /// The item, the number typed for it so far, and when.
    typed: StoredValue<(usize, usize, f64)>,
    /// The last move, for screen readers.
    pub(super) announcement: RwSignal<Option<String>>,
}

#[derive(Clone)]
pub(super) struct Row {
    pub(super) label: String,
    pub(super) description: Option<String>,
    pub(super) element: NodeRef<Li>,
    pub(super) grip: NodeRef<Button>,
}

impl Ranking {
    pub(super) fn new(field: Field, items: &[RankItem]) -> Self {
        let row = |item: &RankItem| Row {
            label: label(item),
            description: item.description.clone(),
            element: NodeRef::new(),
            grip: NodeRef::new(),
        };
        Self {
            field,
            rows: StoredValue::new(items.iter().map(row).collect()),
            typed: StoredValue::default(),
            announcement: RwSignal::default(),
        }
    }

    pub(super) fn row(self, item: usize) -> Row {
        self.rows.read_value()[item].clone()
    }

    /// The items from the top down.
    pub(super) fn order(self) -> Vec<usize> {
        self.field.with_input(|input| match input.is_blank() {
            true => (0..self.rows.read_value().len()).collect(),
            false => input.picks().to_vec(),
        })
    }

    /// The place that the digits so far name. Those in quick succession are one number.
    pub(super) fn type_digit(self, item: usize, digit: u8, now_ms: f64) -> Option<usize> {
        let (earlier_item, so_far, earlier_ms) = self.typed.get_value();
        let so_far = if earlier_item == item && now_ms - earlier_ms < BETWEEN_DIGITS_MS { so_far } else { 0 };
        let number = so_far.saturating_mul(10).saturating_add(digit.into());
        self.typed.set_value((item, number, now_ms));
        number.checked_sub(1)
    }

    /// Moves an item, says so, and gives focus back to the button that moving its row takes it from.
    pub(super) fn shift(self, item: usize, to: impl FnOnce(usize) -> usize, pressed: NodeRef<Button>) {
        let order = self.order();
        let Some(from) = order.iter().position(|ranked| *ranked == item) else { return };
        let to = to(from).min(order.len() - 1);
        if to != from {
            self.field.edit(Edit::Move(from, to));
            focus::after_render(pressed);
        }
        let moved = Text::RankMoved.with("label", self.row(item).label).with("position", to + 1);
        self.announcement.set(Some(self.field.say(moved.with("total", order.len()))));
    }
}

pub(super) fn label(item: &RankItem) -> String {
    label_or_id(&item.label, &item.id)
}
