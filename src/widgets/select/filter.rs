//! Narrowing a long list of options.

use askpanel_core::kinds::{SelectOption, SelectSpec};
use askpanel_core::strings::Text;
use askpanel_core::values::fold;
use askpanel_ui::browser::intl::decomposed;
use askpanel_ui::browser::keys;
use askpanel_ui::{Icon, TextInput, live_text};
use icondata_lu::LuSearch;
use leptos::ev::KeyboardEvent;
use leptos::html::Input;
use leptos::prelude::*;

use crate::state::Field;

#[component]
pub(super) fn Filter(
    field: Field,
    query: RwSignal<String>,
    /// How many of the options match.
    count: Signal<usize>,
    total: usize,
    node_ref: NodeRef<Input>,
) -> impl IntoView {
    let result = move || match count.get() {
        0 => Some(field.say(Text::FilterEmpty)),
        count if count == total => None,
        count => Some(field.say(Text::FilterCount.with("count", count).with("total", total))),
    };
    // Else the same Esc would also close a dialog around the panel.
    let clear_on_escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !keys::is_composing(&event) && !query.read().is_empty() {
            event.prevent_default();
            query.set(String::new());
        }
    };
    view! {
        <div class="ap-box ap-filter" on:keydown=clear_on_escape>
            <Icon icon=LuSearch />
            <TextInput
                node_ref
                value=query
                on_input=move |text| query.set(text)
                attr:r#type="search"
                attr:aria-label=field.say(Text::Filter)
                attr:placeholder=field.say(Text::Filter)
            />
            <span class="ap-unit" role="status">{live_text(result)}</span>
        </div>
    }
    .into_any()
}

/// The positions of the options that have every word of the query, in any case and with any accents.
pub(super) fn matching(spec: &SelectSpec, query: &str) -> Vec<usize> {
    let positions = 0..spec.options.len();
    if query.trim().is_empty() {
        return positions.collect();
    }
    let query = fold(&decomposed(query));
    let is_match = |option: &SelectOption| {
        let text = format!("{} {}", option.label, option.description.as_deref().unwrap_or_default());
        let text = fold(&decomposed(&text));
        query.split_whitespace().all(|word| text.contains(word))
    };
    positions.filter(|&position| is_match(&spec.options[position])).collect()
}
