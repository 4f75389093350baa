//! Fields for typing, kept in step with a text that lives elsewhere. Any other attribute can be spread onto them.
//!
//! They do without `prop:value`: writing what is there already would end an IME composition.

use askpanel_diff::with_line_feeds;
use leptos::html::{Input, Textarea};
use leptos::prelude::*;

use crate::effect;

/// A field of one line.
#[component]
pub fn TextInput(
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
    #[prop(default = "auto")] dir: &'static str,
    #[prop(optional)] node_ref: NodeRef<Input>,
) -> impl IntoView {
    effect(move || {
        let text = value.get();
        if let Some(input) = node_ref.get().filter(|input| input.value() != text) {
            input.set_value(&text);
        }
    });
    view! {
        <input
            class="ap-input"
            dir=dir
            autocomplete="off"
            node_ref=node_ref
            on:input:target=move |event| on_input.run(event.target().value())
        />
    }
    .into_any()
}

/// A field of several lines.
#[component]
pub fn TextArea(
    /// What it holds.
    #[prop(into)]
    value: Signal<String>,
    /// Gets what was typed.
    #[prop(into)]
    on_input: Callback<String>,
    /// The direction of its text.
    #[prop(default = "auto")]
    dir: &'static str,
    /// Refers to it.
    #[prop(optional)]
    node_ref: NodeRef<Textarea>,
) -> impl IntoView {
    effect(move || {
        let text = value.get();
        if let Some(area) = node_ref.get().filter(|area| area.value() != with_line_feeds(&text)) {
            area.set_value(&text);
        }
    });
    view! {
        <textarea
            class="ap-input"
            dir=dir
            autocomplete="off"
            node_ref=node_ref
            on:input:target=move |event| on_input.run(event.target().value())
        ></textarea>
    }
    .into_any()
}
