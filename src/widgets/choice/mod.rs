//! What the widgets that pick have in common.

mod focus;

use askpanel_core::SafeColor;
use askpanel_core::form::{Edit, Input};
use leptos::html;
use leptos::prelude::*;

pub(super) use self::focus::focus_choice;
use crate::state::Field;

pub(super) const CSS: &str = include_str!("choice.css");

/// What a choice stands for.
#[derive(Clone)]
pub(super) enum Picks {
    /// The option at a position.
    Option(usize),
    /// One whole input.
    Input(Input),
}

/// A native radio button or check box inside its label.
#[component]
pub(super) fn Choice(
    field: Field,
    picks: Picks,
    class: &'static str,
    #[prop(optional)] is_checkbox: bool,
    /// Its name, if that is not all that it shows.
    #[prop(optional_no_strip)]
    name: Option<String>,
    /// The id of detail that is read after the name.
    #[prop(optional_no_strip)]
    described_by: Option<String>,
    #[prop(optional_no_strip)] node_ref: Option<NodeRef<html::Input>>,
    children: Children,
) -> impl IntoView {
    let (edit, position) = match &picks {
        Picks::Option(position) => (Edit::Pick(*position), Some(*position)),
        Picks::Input(input) => (Edit::Set(input.clone()), None),
    };
    let is_checked = move || {
        field.with_input(|current| match &picks {
            Picks::Option(position) => current.picks().binary_search(position).is_ok(),
            Picks::Input(input) => current == input,
        })
    };
    let tooltip = name.clone().filter(|_| described_by.is_none());
    view! {
        <label class=class data-option=position>
            <input
                type=if is_checkbox { "checkbox" } else { "radio" }
                name=field.id("choice")
                autocomplete="off"
                title=tooltip
                aria-label=name
                aria-describedby=described_by
                node_ref=node_ref.unwrap_or_default()
                prop:checked=is_checked
                // Unlike `change`, this also comes for the checked radio of a skipped ask.
                on:click=move |_| field.edit(edit.clone())
            />
            {children()}
        </label>
    }
    .into_any()
}

/// A choice must show something.
pub(super) fn label_or_id(label: &str, id: &str) -> String {
    if label.trim().is_empty() { id } else { label }.to_owned()
}

/// The only place where a request's colour becomes a background.
#[component]
pub(super) fn Swatch(color: SafeColor) -> impl IntoView {
    view! { <span class="ap-swatch" style=("--ap-swatch", color.as_str().to_owned())></span> }.into_any()
}
