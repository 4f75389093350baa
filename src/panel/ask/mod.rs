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
use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::tachys::html::node_ref;

pub(super) use self::actions::Note;
use self::actions::actions;
pub(super) use self::errors::{Errors, word_fault};
use self::suggestion::suggestion;
use super::surface::usable_accent;
use crate::parts::AskSlot;
use crate::state::Field;
use crate::widgets::Interaction;

#[component]
pub(crate) fn AskGroup(
    field: Field,
    span: Span,
    /// Makes the ask as a whole a place for focus.
    #[prop(optional_no_strip)]
    focus_ref: Option<NodeRef<Div>>,
) -> impl IntoView {
    let set = field.ask_set();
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
    // What an ask lacks leaves no trace: an empty view or attribute would still be kept track of.
    let mut attributes: Vec<AnyAttribute> = Vec::new();
    if let Some(focus_ref) = focus_ref {
        attributes.push(view! { <{..} tabindex="-1" /> }.into_any_attr());
        attributes.push(node_ref::node_ref::<Div, _>(focus_ref).into_any_attr());
    }
    if ask.is_conditional() {
        attributes.push(view! { <{..} hidden=move || field.is_hidden() /> }.into_any_attr());
    }
    if accent.is_some() {
        attributes
            .push(view! { <{..} data-accent=true style=("--ap-asked-accent", accent) /> }.into_any_attr());
    }
    let mut parts = question(field);
    parts.push(view! { <div class="ap-control" node_ref=control>{widget.control(field)}</div> }.into_any());
    parts.push(view! { <Errors field /> }.into_any());
    parts.extend(suggestion(field));
    parts.extend(field.slot(AskSlot::BelowControl));
    parts.extend(actions(field));
    view! {
        <div
            class="ap-ask"
            part="ask"
            id=field.id("ask")
            role=if widget.interaction() == Interaction::PickOne { "radiogroup" } else { "group" }
            aria-labelledby=field.id("prompt")
            aria-describedby=field.described_by()
            data-ask-id=ask.id.clone()
            data-span=span.as_str()
            data-status=status
            on:focusout={on_focus_out}
            {..attributes}
        >
            {parts}
        </div>
    }
}

/// The prompt, and all that the request says with it.
pub(super) fn question(field: Field) -> Vec<AnyView> {
    let set = field.ask_set();
    let ask = &set.asks()[field.position()];
    let optional = (!ask.required && set.capabilities().optional_asks)
        .then(|| view! { <span class="ap-optional">{field.say(Text::Optional)}</span> });
    let chip = ask.meta.header.clone().map(|text| view! { <RequestText class="ap-chip" text /> }.into_any());
    let heading = view! {
        <div class="ap-heading">
            <span class="ap-prompt" part="prompt" id=field.id("prompt") dir="auto">{field.prose(field.prompt())}</span>
            {optional}
        </div>
    };
    let help = ask.help.clone().map(|help| {
        let help = field.slot(AskSlot::Help).unwrap_or_else(|| field.prose(help));
        field.inert_prose(
            view! { <div class="ap-help" id=field.id("help") dir="auto">{help}</div> }.into_any(),
        )
    });
    [chip, Some(field.inert_prose(heading.into_any())), help, field.slot(AskSlot::BelowHelp)]
        .into_iter()
        .flatten()
        .collect()
}
