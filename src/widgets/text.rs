use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::{TextFormat, TextSpec};
use icondata_lu::LuEye;
use leptos::prelude::*;

use super::hint;
use crate::panel::Field;
use crate::ui::{Button, Emphasis, Shape, Tag, block, live_text, maybe, tag, text_box};

pub(super) fn widget(field: Field, spec: &TextSpec) -> AnyView {
    let shape = if spec.multiline && !spec.secret { Shape::Lines } else { Shape::Line };
    let text = move || field.input(|input| input.text().to_owned());
    // No `maxlength`: it counts UTF-16 units, and cuts pasted text without a word.
    let input = field
        .adopt(text_box(shape, text, move |text| field.set(Input::Text(text))))
        .with_some("placeholder", spec.placeholder.as_deref().or(spec.format.map(TextFormat::example)));
    let control = if spec.secret { masked(field, input) } else { input.view() };
    vec![control, maybe(spec.max_len.map(|max| counter(field, max)))].into_any()
}

fn masked(field: Field, input: Tag) -> AnyView {
    let is_shown = RwSignal::new(false);
    let input = input
        .with("spellcheck", "false")
        .with_live("type", move || Some(if is_shown.get() { "text" } else { "password" }));
    let reveal = Button::new(Emphasis::Icon, field.say(Text::ShowSecret), move || {
        is_shown.set(!is_shown.get_untracked())
    })
    .icon(LuEye)
    .pressed(move || is_shown.get());
    block("ap-box", vec![input.view(), reveal.view()])
}

fn counter(field: Field, max: usize) -> AnyView {
    let count = move || field.input(|input| input.text().chars().count());
    let words = live_text("", move || field.say(Text::TextCount.with("count", count()).with("max", max)));
    hint(
        field,
        vec![
            tag("span", "ap-counter").with_live_flag("data-over", move || count() > max).holding(vec![words]),
        ],
    )
}
