use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::TextSpec;
use icondata_lu::LuEye;
use leptos::prelude::*;

use super::hint;
use crate::panel::Field;
use crate::ui::{Button, Emphasis, Shape, TextBox, block, live};

pub(super) fn widget(field: Field, spec: &TextSpec) -> AnyView {
    let shape = if spec.multiline && !spec.secret { Shape::Lines } else { Shape::Line };
    let text = move || field.input(|input| input.text().to_owned());
    // No `maxlength`: it counts UTF-16 units, and cuts pasted text without a word.
    let text_box = field
        .adopt(TextBox::new(shape, text, move |text| field.set(Input::Text(text))))
        .with("placeholder", spec.placeholder.as_deref().unwrap_or_default());
    let control = if spec.secret { masked(field, text_box) } else { text_box.view() };
    vec![control, spec.max_len.map(|max| counter(field, max)).into_any()].into_any()
}

fn masked(field: Field, text_box: TextBox) -> AnyView {
    let is_shown = RwSignal::new(false);
    let text_box = text_box
        .with("type", "password")
        .with("spellcheck", "false")
        .with_live("type", move || Some(if is_shown.get() { "text" } else { "password" }.to_owned()));
    let reveal = Button::new(Emphasis::Icon, field.say(Text::ShowSecret), move || {
        is_shown.set(!is_shown.get_untracked())
    })
    .icon(LuEye)
    .pressed(move || is_shown.get());
    block("ap-box", vec![text_box.view(), reveal.view()])
}

fn counter(field: Field, max: usize) -> AnyView {
    let count = move || field.input(|input| input.text().chars().count());
    let counter = view! {
        <span class="ap-counter" data-over=live(move || count() > max)>
            {live(move || field.say(Text::TextCount.with("count", count()).with("max", max)))}
        </span>
    };
    hint(field, vec![counter.into_any()])
}
