use std::sync::Arc;

use askpanel_core::internal::{Edit, Input, Text};
use askpanel_core::kinds::{RankItem, RankSpec};
use icondata_lu::{LuCheck, LuChevronDown, LuChevronUp, LuGripVertical};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::hint;
use super::rank_drag::Drag;
use crate::browser::keys;
use crate::panel::Field;
use crate::ui::{Button, Emphasis, block, icon, list, request_text, span, status, tag};

#[derive(Clone)]
struct Ranking {
    field: Field,
    items: Arc<[RankItem]>,
    announcement: RwSignal<String>,
}

pub(super) fn widget(field: Field, spec: &RankSpec) -> AnyView {
    let announcement = RwSignal::new(String::new());
    let ranking = Ranking { field, items: spec.items.as_slice().into(), announcement };
    let (for_order, for_drop) = (ranking.clone(), ranking.clone());
    let drag = Drag::new(move |from, to| for_drop.shift(for_drop.order()[from], |_| to, "grip"));
    let rows = list(move || for_order.order(), move |item| ranking.row(item));

    let is_set = move || field.input(|input| !input.is_blank());
    let keep = Button::new(Emphasis::Normal, field.say(Text::RankKeep), move || field.edit(Edit::Move(0, 0)))
        .icon(LuCheck)
        .action("keep")
        .pressed(is_set);
    vec![
        drag.list(rows),
        block("ap-row", vec![hint(field, vec![span("", field.say(Text::RankHint))]), keep.view()]),
        tag("span", "")
            .with("id", &field.id("keys"))
            .with_flag("hidden", true)
            .text(&field.say(Text::RankKeys)),
        status("ap-unseen", move || announcement.get()),
    ]
    .into_any()
}

impl Ranking {
    fn order(&self) -> Vec<usize> {
        self.field.input(|input| {
            if input.is_blank() { (0..self.items.len()).collect() } else { input.picks().to_vec() }
        })
    }

    /// Moves an item, says so, and gives focus back to the button that moving its row takes it from.
    fn shift(&self, item: usize, to: impl FnOnce(usize) -> usize, action: &str) {
        let (field, total) = (self.field, self.items.len());
        let Some(from) = untrack(|| self.order()).iter().position(|ranked| *ranked == item) else { return };
        let to = to(from).min(total - 1);
        if to != from {
            field.edit(Edit::Move(from, to));
            field.focus(&format!("[data-item=\"{item}\"] [data-action={action}]"));
        }
        let moved = Text::RankMoved
            .with("label", label(&self.items[item]))
            .with("position", to + 1)
            .with("total", total);
        self.announcement.set(field.say(moved));
    }

    fn row(&self, item: usize) -> AnyView {
        let field = self.field;
        let name = label(&self.items[item]);
        let arrow = |text: Text, symbol, action: &'static str, to: fn(usize) -> usize| {
            let ranking = self.clone();
            Button::new(Emphasis::Icon, field.say(text.with("label", name)), move || {
                ranking.shift(item, to, action)
            })
            .icon(symbol)
            .action(action)
            .view()
        };
        let [up, down]: [fn(usize) -> usize; 2] = [|at| at.saturating_sub(1), |at| at + 1];
        let ranking = self.clone();
        let on_key = move |event: &KeyboardEvent| {
            let to = match event.key().as_str() {
                _ if keys::has_command(event) || event.alt_key() => return,
                "ArrowUp" => up,
                "ArrowDown" => down,
                "Home" => |_| 0,
                "End" => |_| usize::MAX,
                _ => return,
            };
            event.prevent_default();
            ranking.shift(item, to, "grip");
        };
        let text = vec![
            request_text("ap-label", Some(name)),
            request_text("ap-description", self.items[item].description.as_deref()),
        ];
        let grip = tag("button", "ap-button ap-quiet ap-icon-only")
            .with("type", "button")
            .with("data-action", "grip")
            .with("aria-label", &field.say(Text::RankHandle.with("label", name)))
            .with("aria-describedby", &field.id("keys"));
        tag("li", "ap-rank-item").with("data-item", &item.to_string()).on("keydown", on_key).holding(vec![
            grip.holding(vec![icon(LuGripVertical)]),
            block("ap-option-text", text),
            arrow(Text::RankUp, LuChevronUp, "up", up),
            arrow(Text::RankDown, LuChevronDown, "down", down),
        ])
    }
}

fn label(item: &RankItem) -> &str {
    if item.label.trim().is_empty() { &item.id } else { &item.label }
}

pub(super) fn shown_value(spec: &RankSpec, input: &Input) -> AnyView {
    let pill = |(place, &item): (usize, &usize)| {
        block(
            "ap-pill",
            vec![span("ap-muted", (place + 1).to_string()), request_text("", Some(label(&spec.items[item])))],
        )
    };
    block("ap-pills", input.picks().iter().enumerate().map(pill).collect())
}
