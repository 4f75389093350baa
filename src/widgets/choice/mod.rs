//! What the widgets that pick have in common.

mod focus;

use askpanel_core::SafeColor;
use askpanel_core::form::{Edit, Input};
use askpanel_ui::effect;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

pub(super) use self::focus::focus_choice;
use self::focus::{INPUTS, inputs};
use crate::state::Field;

pub(super) const CSS: &str = include_str!("choice.css");

/// How the choices of a group stand for its ask's input. Each choice has a number.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    /// What picking a choice does.
    pub(super) edit: fn(usize) -> Edit,
    /// The choices that an input has picked.
    pub(super) picked: fn(&Input) -> Vec<usize>,
}

impl Meaning {
    /// Each number is the position of an option.
    pub(super) const OPTIONS: Self = Self { edit: Edit::Pick, picked: |input| input.picks().to_vec() };
}

/// The box around some [`Choice`]s. It takes their clicks and ticks them, so that thousands cost no more than one.
#[component]
pub(super) fn Choices(
    field: Field,
    meaning: Meaning,
    class: &'static str,
    children: Children,
) -> impl IntoView {
    // Unlike `change`, a click also comes for the checked radio of a skipped ask.
    let on_click = move |event: MouseEvent| {
        let target: Element = event_target(&event);
        if target.matches(INPUTS) == Ok(true)
            && let Ok(number) = target.unchecked_into::<HtmlInputElement>().value().parse()
        {
            field.edit((meaning.edit)(number));
        }
    };
    let mut is_built = false;
    effect(move || {
        let picked = field.with_input(meaning.picked);
        if std::mem::replace(&mut is_built, true) || !picked.is_empty() {
            tick(field, &picked);
        }
    });
    view! { <div class=class on:click=on_click>{children()}</div> }
}

fn tick(field: Field, picked: &[usize]) {
    for input in inputs(field, if picked.is_empty() { ":checked" } else { INPUTS }) {
        input.set_checked(input.value().parse().is_ok_and(|number| picked.binary_search(&number).is_ok()));
    }
}

/// A native radio button or check box inside its label. It must stand in [`Choices`].
#[component]
pub(super) fn Choice(
    field: Field,
    number: usize,
    /// Whether it is picked now. It may be built long after its group.
    is_picked: bool,
    class: &'static str,
    #[prop(optional)] is_checkbox: bool,
    /// Its name, if that is not all that it shows.
    #[prop(optional_no_strip)]
    name: Option<String>,
    /// The id of detail that is read after the name.
    #[prop(optional_no_strip)]
    described_by: Option<String>,
    children: Children,
) -> impl IntoView {
    let tooltip = name.clone().filter(|_| described_by.is_none());
    let choice = view! {
        <label class=class data-option=number>
            <input
                type=if is_checkbox { "checkbox" } else { "radio" }
                name=field.id("choice")
                value=number
                autocomplete="off"
                title=tooltip
                aria-label=name
                aria-describedby=described_by
                prop:checked=is_picked
            />
            {children()}
        </label>
    };
    field.inert_prose(choice.into_any())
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
