//! The preview of whichever option has focus or the pointer.

use askpanel_core::kinds::SelectSpec;
use askpanel_core::strings::Text;
use askpanel_markdown::Document;
use askpanel_ui::{Keyed, Markdown, RequestText};
use leptos::ev::Event;
use leptos::prelude::*;
use web_sys::Element;

use super::option::label;
use crate::state::Field;

/// Puts a pane beside the options, if any has a preview.
#[component]
pub(super) fn WithPreview(field: Field, spec: StoredValue<SelectSpec>, children: Children) -> impl IntoView {
    let first = spec.read_value().options.iter().position(|option| option.preview.is_some());
    let Some(first) = first else { return children() };
    let (shown, set_shown) = signal(field.entry_untracked().input.picks().first().copied().unwrap_or(first));
    // One listener serves all of the options.
    let follow = move |event: &Event| {
        let option = event_target::<Element>(event).closest("[data-option]").ok().flatten();
        if let Some(position) = option.and_then(|option| option.get_attribute("data-option")?.parse().ok()) {
            set_shown.set(position);
        }
    };
    view! {
        <div
            class="ap-previewed"
            on:focusin=move |event| follow(&event)
            on:click=move |event| follow(&event)
            // Not `pointerover`, which a resting pointer also gets when the page moves under it.
            on:pointermove=move |event| follow(&event)
        >
            {children()}
            <Keyed key=move || shown.get() view=move |position| view! { <Preview field spec position /> }.into_any() />
        </div>
    }
    .into_any()
}

#[component]
fn Preview(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> impl IntoView {
    let option = &spec.read_value().options[position];
    let name = label(field, option);
    let content = match &option.preview {
        Some(text) => view! { <Markdown document=Document::preview(text) /> }.into_any(),
        None => view! { <span class="ap-muted">{field.say(Text::NoPreview)}</span> }.into_any(),
    };
    let group_name = field.say(Text::Preview.with("label", &name));
    view! {
        <div class="ap-preview ap-scrolls" role="group" tabindex="0" aria-label=group_name>
            <div class="ap-preview-name"><RequestText text=name /></div>
            {content}
        </div>
    }
    .into_any()
}
