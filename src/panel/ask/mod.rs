//! What every ask has around its widget.

mod actions;
mod errors;
pub(crate) mod markdown;
pub(crate) mod proposal;
mod suggestion;

use askpanel_core::Span;
use askpanel_core::form::{Edit, Outcome};
use askpanel_core::strings::Text;
use askpanel_ui::RequestText;
use askpanel_ui::browser::focus;
use leptos::html::Div;
use leptos::prelude::*;

use self::actions::Actions;
pub(super) use self::actions::Note;
pub(super) use self::errors::{Errors, word_fault};
use self::suggestion::Suggestion;
use super::surface::usable_accent;
use crate::parts::AskSlot;
use crate::state::Field;
use crate::widgets::Interaction;

#[component]
pub(super) fn AskGroup(
    field: Field,
    span: Span,
    /// Makes the ask as a whole a place for focus.
    #[prop(optional_no_strip)]
    focus_ref: Option<NodeRef<Div>>,
) -> impl IntoView {
    let set = field.round().ask_set();
    let ask = &set.asks()[field.position()];
    let (widget, accent) = (field.widget_for(ask), usable_accent(ask.meta.accent.as_ref()));
    let status = move || match field.has_error() {
        true => "invalid",
        false => field.with_entry(|entry| match entry.outcome {
            Outcome::Marked(_) => "marked",
            Outcome::Answered(_) => "answered",
            Outcome::Open | Outcome::Invalid(_) => "open",
        }),
    };
    let (root, control) = (field.round().landmarks().root, field.control());
    let leave = move || {
        // Switching to another window, to look something up, is not moving on.
        let has_left = !focus::element_of(control).is_some_and(|control| focus::is_within(&control));
        if has_left && document().has_focus().unwrap_or(true) {
            field.edit(Edit::Leave);
        }
    };
    let on_focus_out = move |_| {
        if let Some(root) = focus::element_of(root) {
            focus::after_release(root, leave);
        }
    };
    view! {
        <div
            class="ap-ask"
            part="ask"
            id=field.id("ask")
            role=if widget.interaction() == Interaction::PickOne { "radiogroup" } else { "group" }
            aria-labelledby=field.id("prompt")
            aria-describedby=field.described_by()
            tabindex=focus_ref.map(|_| "-1")
            hidden=ask.is_conditional().then_some(move || field.is_hidden().then_some(""))
            data-ask-id=ask.id.clone()
            data-span=span.as_str()
            data-status=status
            data-accent=accent.is_some()
            style=("--ap-asked-accent", accent)
            node_ref=focus_ref.unwrap_or_default()
            on:focusout=on_focus_out
        >
            <Question field />
            <div class="ap-control" node_ref=control>{widget.control(field)}</div>
            <Errors field />
            <Suggestion field />
            {field.slot(AskSlot::BelowControl)}
            <Actions field />
        </div>
    }
    .into_any()
}

/// The prompt, and all that the request says with it.
#[component]
pub(super) fn Question(field: Field) -> impl IntoView {
    let set = field.round().ask_set();
    let ask = &set.asks()[field.position()];
    let optional = (!ask.required && set.capabilities().optional_asks)
        .then(|| view! { <span class="ap-optional">{field.say(Text::Optional)}</span> });
    view! {
        <RequestText class="ap-chip" text=ask.meta.header.clone() />
        <div class="ap-heading">
            <span class="ap-prompt" part="prompt" id=field.id("prompt") dir="auto">{field.prose(field.prompt())}</span>
            {optional}
        </div>
        {ask.help.clone().map(|help| view! { <div class="ap-help" id=field.id("help") dir="auto">{field.slot(AskSlot::Help).unwrap_or_else(|| field.prose(help))}</div> })}
        {field.slot(AskSlot::BelowHelp)}
    }
    .into_any()
}
