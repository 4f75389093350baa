//! A choice that is sent by one click.

use askpanel_core::Ask;
use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::Kind;
use askpanel_core::strings::Text;
use askpanel_ui::Icon;
use icondata_lu::LuSparkles;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use web_sys::Element;

use super::select::QuickOptions;
use crate::state::Field;

/// Buttons that each send an answer, for an ask whose type `is_one_click`.
pub(crate) fn control(field: Field, ask: &Ask) -> AnyView {
    if let Kind::Confirm(spec) = &ask.kind {
        super::confirm::quick_control(field, spec)
    } else if let Kind::Select(spec) = &ask.kind {
        view! { <QuickOptions field spec=spec.clone() /> }.into_any()
    } else {
        field.widget_for(ask).control(field)
    }
}

/// The box of a choice, all of which takes the click. Its children hold one [`QuickLabel`].
#[component]
pub(super) fn QuickChoice(field: Field, input: Input, children: Children) -> impl IntoView {
    let suggested = is_suggested(field, &input).then(|| {
        view! { <span class="ap-quick-guess" id=field.id("guess")><Icon icon=LuSparkles />{field.say(Text::Suggested)}</span> }
    });
    let input = StoredValue::new(input);
    let send = move |event: MouseEvent| {
        let is_on_link = matches!(event_target::<Element>(&event).closest("a"), Ok(Some(_)));
        if !is_on_link && event.detail() < 2 && !field.round().phase().is_streaming() {
            field.edit(Edit::Set(input.get_value()));
            field.round().submit();
        }
    };
    let is_chosen = move || field.with_input(|current| *current == *input.read_value());
    view! { <div class="ap-option ap-quick-choice" data-chosen=is_chosen on:click=send>{children()}{suggested}</div> }
        .into_any()
}

/// The button is the label alone, so that a screen reader's list of buttons stays short.
#[component]
pub(super) fn QuickLabel(
    field: Field,
    input: Input,
    text: String,
    /// The id of detail that is read after it.
    #[prop(optional_no_strip)]
    described_by: Option<String>,
) -> impl IntoView {
    let ids = described_by.into_iter().chain(is_suggested(field, &input).then(|| field.id("guess")));
    let described_by = ids.reduce(|one, other| format!("{one} {other}"));
    view! {
        <button
            type="button"
            class="ap-label"
            dir="auto"
            aria-describedby=described_by
            aria-disabled=move || field.round().phase().is_streaming().then_some("true")
        >
            {text}
        </button>
    }
    .into_any()
}

fn is_suggested(field: Field, input: &Input) -> bool {
    field.suggestion().as_ref() == Some(input)
}
