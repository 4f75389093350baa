use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;

use super::icon::Icon;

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
    node_ref: NodeRef<html::Button>,
) -> impl IntoView {
    let class = match emphasis {
        Emphasis::Primary => "ap-button ap-primary",
        Emphasis::Normal => "ap-button ap-normal",
        Emphasis::Quiet => "ap-button ap-quiet",
        Emphasis::IconOnly => "ap-button ap-quiet ap-icon-only",
        Emphasis::Link => "ap-button ap-link",
    };
    let (name, text) = match label {
        Label::Fixed(name) if emphasis == Emphasis::IconOnly => (Some(name), ().into_any()),
        Label::Fixed(text) => (None, text.into_any()),
        Label::Changing(text) => (None, (move || text.get()).into_any()),
    };
    // The second click of a double click would take a toggle back, or pass over what "Next" led to.
    let takes_one_click = ignores_double_click || pressed.is_some() || expanded.is_some();
    let on_click = move |event: MouseEvent| {
        if !takes_one_click || event.detail() < 2 {
            on_press.run(());
        }
    };
    let as_aria = |state: Signal<bool>| move || if state.get() { "true" } else { "false" };
    view! {
        <button
            type="button"
            class=class
            data-action=action
            title=name.clone()
            aria-label=name
            aria-pressed=pressed.map(as_aria)
            aria-expanded=expanded.map(as_aria)
            aria-disabled=disabled.map(as_aria)
            node_ref=node_ref
            on:click=on_click
        >
            {icon.map(|icon| view! { <Icon icon /> })}
            {text}
        </button>
    }
    .into_any()
}
