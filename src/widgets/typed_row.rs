//! An option that opens a field to type in.

use askpanel_core::internal::{Edit, Text};
use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::choice_keys;
use crate::browser::keys;
use crate::panel::Field;
use crate::ui::{Shape, show, tag, text_box};

/// `option` is the row as any option has it.
pub(super) fn typed_row(field: Field, position: usize, is_secret: bool, option: AnyView) -> AnyView {
    let id = field.id(&format!("typed{position}"));
    let is_picked = move || field.input(|input| input.picks().contains(&position));
    let text = move || field.entry(|entry| entry.free_text.clone());
    let is_blank = move || untrack(text).trim().is_empty();
    let [row, typed] = ["label input", ".ap-input"].map(|part| format!("#{id} {part}"));

    let on_key = move |event: &KeyboardEvent| {
        let key = event.key();
        let is_arrow = key == "ArrowUp" || key == "ArrowDown";
        let leaves = is_arrow || key == "Escape" || (key == "Enter" && is_blank());
        if !leaves
            || !keys::is_on(event, ".ap-input")
            || keys::is_composing(event)
            || keys::has_command(event)
        {
            return;
        }
        event.prevent_default();
        if is_blank() {
            field.edit(Edit::DropBlankRow);
        }
        if is_arrow { _ = choice_keys::step(field, key == "ArrowDown") } else { field.focus(&row) }
    };
    let on_click = move |event: &Event| {
        if untrack(is_picked)
            && event_target::<web_sys::Element>(event).matches("label input").unwrap_or(false)
        {
            field.focus(&typed);
        }
    };
    let input = move || {
        field
            .describe(text_box(Shape::Line, text, move |text| field.edit(Edit::Type(position, text))))
            .with("aria-label", &field.say(Text::TypedAnswer))
            .with("placeholder", &field.say(Text::TypedAnswer))
            .with_some("type", is_secret.then_some("password"))
            .view()
    };
    // What was typed stays in sight while another option is chosen.
    let input = show(move || is_picked() || !text().is_empty(), input);
    tag("div", "ap-typed")
        .with("id", &id)
        .on("keydown", on_key)
        .on("click", on_click)
        .holding(vec![option, input])
}
