//! What every ask has around its widget.

mod actions;
mod errors;
mod proposal;
mod suggestion;

use askpanel_core::Span;
use askpanel_core::internal::{Edit, Ending, Outcome, Text, cautions_in, reveal};
use icondata_lu::LuExternalLink;
use leptos::html::Div;
use leptos::prelude::*;

use self::actions::Actions;
pub(super) use self::actions::Note;
pub(super) use self::errors::{Errors, word_fault};
use self::proposal::Proposal;
use self::suggestion::Suggestion;
use super::surface::usable_accent;
use crate::browser::{focus, timer};
use crate::state::Field;
use crate::ui::{Icon, Markdown, Notice, RequestText, Tone};
use crate::widgets::{Interaction, widget_of};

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
    let (widget, accent) = (widget_of(&ask.kind), usable_accent(ask.meta.accent.as_ref()));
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
            {cfg!(feature = "extensions").then(|| view! { <Proposal field /> }.into_any())}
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
        {ask.help.clone().map(|help| view! { <div class="ap-help" id=field.id("help") dir="auto">{cautions(field, &help).unwrap_or_else(|| field.prose(help))}</div> })}
        {cfg!(feature = "extensions").then(|| view! { <Extras field /> }.into_any())}
    }
    .into_any()
}

/// The warnings about a patch, if that is what a help is.
fn cautions(field: Field, help: &str) -> Option<AnyView> {
    let cautions = cfg!(feature = "review").then(|| cautions_in(help))??;
    let lines =
        cautions.into_iter().map(|caution| view! { <span>{field.say(caution)}</span> }).collect_view();
    Some(view! { <div class="ap-cautions"><Notice tone=Tone::Warning title=field.say(Text::Warning)>{lines}</Notice></div> }.into_any())
}

#[component]
fn Extras(field: Field) -> impl IntoView {
    let (details, link, unchecked) =
        field.with_ask(|ask| (ask.meta.details.clone(), ask.meta.link.clone(), ask.unchecked()));
    view! {
        <RequestText class="ap-help" text=unchecked.map(|unchecked| field.say(unchecked)) />
        {details.map(|text| view! { <div class="ap-details"><Markdown text /></div> })}
        {link.map(|url| view! { <Link field url /> })}
    }
}

/// It shows its address, as the person must see where it leads.
#[component]
fn Link(field: Field, url: String) -> impl IntoView {
    let (round, address) = (field.round(), reveal(&url));
    let on_click = move |_| {
        if round.capabilities().reply_on_dismissal {
            // Later, as a link that is inert or gone by then does not open.
            timer::after(0, move || round.send_declined(Some(Ending::Opened)));
        }
    };
    view! {
        <a class="ap-button ap-normal ap-outlink" href=url target="_blank" rel="noopener noreferrer" on:click=on_click>
            <Icon icon=LuExternalLink />
            <span class="ap-code">{address}</span>
        </a>
    }
    .into_any()
}
