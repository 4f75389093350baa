use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use leptos::tachys::html::node_ref;

use super::icon::Icon;
use super::reactive::live_text;

/// How much a button stands out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Emphasis {
    /// Filled with the accent.
    Primary,
    /// Outlined.
    #[default]
    Normal,
    /// Text alone.
    Quiet,
    /// The icon alone. The label becomes its name and tooltip.
    IconOnly,
    /// Like a link.
    Link,
}

/// The words of a button. Most never change, and are spared an effect.
pub enum Label {
    /// Words that stay.
    Fixed(String),
    /// Words that follow a signal.
    Changing(Signal<String>),
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self::Fixed(text)
    }
}

impl<F: Fn() -> String + Send + Sync + 'static> From<F> for Label {
    fn from(text: F) -> Self {
        Self::Changing(Signal::derive(text))
    }
}

/// A button. Any other attribute can be spread onto it.
#[component]
pub fn Button(
    /// What it says.
    #[prop(into)]
    label: Label,
    /// What it does.
    #[prop(into)]
    on_press: Callback<()>,
    /// How much it stands out.
    #[prop(optional)]
    emphasis: Emphasis,
    /// Stands before the label.
    #[prop(optional)]
    icon: Option<icondata_core::Icon>,
    /// Its `data-action`, for styles and tests.
    #[prop(optional)]
    action: Option<&'static str>,
    /// Passes over the second click of a double click, as a toggle always does.
    #[prop(optional)]
    ignores_double_click: bool,
    /// Makes it a toggle.
    #[prop(optional, into)]
    pressed: Option<Signal<bool>>,
    /// For a button that shows and hides something.
    #[prop(optional, into)]
    expanded: Option<Signal<bool>>,
    /// It looks and reads as disabled, but keeps focus. `on_press` must be harmless meanwhile.
    #[prop(optional, into)]
    disabled: Option<Signal<bool>>,
    /// Refers to it.
    #[prop(optional)]
    node_ref: Option<NodeRef<html::Button>>,
) -> impl IntoView {
    let class = match emphasis {
        Emphasis::Primary => "ap-button ap-primary",
        Emphasis::Normal => "ap-button ap-normal",
        Emphasis::Quiet => "ap-button ap-quiet",
        Emphasis::IconOnly => "ap-button ap-quiet ap-icon-only",
        Emphasis::Link => "ap-button ap-link",
    };
    // Most buttons have few of these, and one that is absent would still be kept track of.
    let mut attributes: Vec<AnyAttribute> = Vec::new();
    let mut add =
        |name: &'static str, value: String| attributes.push(custom_attribute(name, value).into_any_attr());
    let text = match label {
        Label::Fixed(name) if emphasis == Emphasis::IconOnly => {
            add("title", name.clone());
            add("aria-label", name);
            None
        }
        Label::Fixed(text) => Some(text.into_any()),
        Label::Changing(text) => Some(live_text(move || text.get())),
    };
    action.into_iter().for_each(|action| add("data-action", action.to_owned()));
    for (name, state) in [("aria-pressed", pressed), ("aria-expanded", expanded), ("aria-disabled", disabled)]
    {
        let word = |state: Signal<bool>| move || if state.get() { "true" } else { "false" };
        attributes.extend(state.map(|state| custom_attribute(name, word(state)).into_any_attr()));
    }
    attributes
        .extend(node_ref.map(|node_ref| node_ref::node_ref::<html::Button, _>(node_ref).into_any_attr()));
    let content = match (icon, text) {
        (Some(icon), Some(text)) => (view! { <Icon icon /> }, text).into_any(),
        (Some(icon), None) => view! { <Icon icon /> }.into_any(),
        (None, text) => text.unwrap_or_else(|| ().into_any()),
    };
    // The second click of a double click would take a toggle back, or pass over what "Next" led to.
    let takes_one_click = ignores_double_click || pressed.is_some() || expanded.is_some();
    let on_click = move |event: MouseEvent| {
        if !takes_one_click || event.detail() < 2 {
            on_press.run(());
        }
    };
    view! { <button type="button" class=class on:click={on_click} {..attributes}>{content}</button> }
        .into_any()
}
