use askpanel_core::form::Edit;
use askpanel_core::kinds::{Kind, RankItem};
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, timer};
use leptos::html::Ol;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

use crate::state::Field;
use crate::widgets::choice::label_or_id;

const BETWEEN_DIGITS_MS: f64 = 1500.0;

/// What the rows of a ranking share. An item is named by its position in the spec.
#[derive(Clone, Copy)]
pub(super) struct Ranking {
    pub(super) field: Field,
    pub(super) list: NodeRef<Ol>,
    pub(super) count: usize,
    /// The item, the number typed for it so far, and when.
    typed: StoredValue<(usize, usize, f64)>,
    /// The last move, for screen readers.
    pub(super) announcement: RwSignal<Option<String>>,
}

impl Ranking {
    pub(super) fn new(field: Field, count: usize) -> Self {
        Self {
            field,
            list: NodeRef::new(),
            count,
            typed: StoredValue::default(),
            announcement: RwSignal::default(),
        }
    }

    pub(super) fn item(self, item: usize) -> Option<RankItem> {
        self.field.with_ask(|ask| {
            if let Kind::Rank(spec) = &ask.kind { spec.items.get(item).cloned() } else { None }
        })
    }

    /// The items from the top down.
    pub(super) fn order(self) -> Vec<usize> {
        self.field.with_input(|input| match input.is_blank() {
            true => (0..self.count).collect(),
            false => input.picks().to_vec(),
        })
    }

    /// A part of an item's row. It is found in the document, which spares thousands of rows a `NodeRef`.
    pub(super) fn find(self, item: usize, part: &str) -> Option<HtmlElement> {
        let found = focus::element_of(self.list)?.query_selector(&format!("[data-item='{item}'] {part}"));
        Some(found.ok()??.unchecked_into())
    }

    /// The place that the digits so far name. Those in quick succession are one number, while the list is that long.
    pub(super) fn type_digit(self, item: usize, digit: u8, now_ms: f64) -> Option<usize> {
        let (earlier_item, so_far, earlier_ms) = self.typed.get_value();
        let goes_on = earlier_item == item && now_ms - earlier_ms < BETWEEN_DIGITS_MS;
        let longer = Some(so_far * 10 + usize::from(digit)).filter(|longer| goes_on && *longer <= self.count);
        let number = longer.unwrap_or(digit.into());
        self.typed.set_value((item, number, now_ms));
        number.checked_sub(1)
    }

    /// Moves an item, says so, and gives focus back to the button that moving its row takes it from.
    pub(super) fn shift(self, item: usize, to: impl FnOnce(usize) -> usize, pressed: &'static str) {
        let order = self.order();
        let Some(from) = order.iter().position(|ranked| *ranked == item) else { return };
        let to = to(from).min(order.len() - 1);
        if to != from {
            self.field.edit(Edit::Move(from, to));
            timer::after_render(move || _ = focus::now(self.find(item, pressed)));
        }
        let name = self.item(item).as_ref().map(label).unwrap_or_default();
        let moved = Text::RankMoved.with("label", name).with("position", to + 1);
        self.announcement.set(Some(self.field.say(moved.with("total", order.len()))));
    }
}

/// The item in whose row an event has happened.
pub(super) fn item_of(event: &Event) -> Option<usize> {
    event_target::<Element>(event).closest("[data-item]").ok()??.get_attribute("data-item")?.parse().ok()
}

/// Whether an event has happened in a part of a row.
pub(super) fn is_in(event: &Event, part: &str) -> bool {
    matches!(event_target::<Element>(event).closest(part), Ok(Some(_)))
}

pub(super) const GRIP: &str = "[data-action=grip]";

pub(super) fn label(item: &RankItem) -> String {
    label_or_id(&item.label, &item.id)
}
