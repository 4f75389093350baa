use icondata_core::Icon;
use leptos::prelude::*;

use super::{Live, icon, live};

#[derive(Clone, Copy)]
pub(crate) enum Emphasis {
    Primary,
    Normal,
    Quiet,
    /// The icon alone. The label becomes its name and tooltip.
    Icon,
    Link,
}

pub(crate) struct Button {
    label: String,
    on_press: Box<dyn Fn()>,
    emphasis: Emphasis,
    icon: Option<Icon>,
    action: Option<&'static str>,
    described_by: Option<String>,
    pressed: Option<Live<bool>>,
    disabled: Option<Live<bool>>,
    in_tab_order: bool,
}

impl Button {
    pub(crate) fn new(emphasis: Emphasis, label: String, on_press: impl Fn() + 'static) -> Self {
        Self {
            label,
            on_press: Box::new(on_press),
            emphasis,
            icon: None,
            action: None,
            described_by: None,
            pressed: None,
            disabled: None,
            in_tab_order: true,
        }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Names the button for styles and for moving focus, as `data-action`.
    pub(crate) fn action(self, action: &'static str) -> Self {
        Self { action: Some(action), ..self }
    }

    pub(crate) fn described_by(self, id: String) -> Self {
        Self { described_by: Some(id), ..self }
    }

    pub(crate) fn pressed(self, pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { pressed: Some(live(pressed)), ..self }
    }

    /// Looks and reads as disabled, but keeps focus. The handler must be harmless meanwhile.
    pub(crate) fn disabled(self, disabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { disabled: Some(live(disabled)), ..self }
    }

    /// For a button that repeats what a key does.
    pub(crate) fn outside_tab_order(self) -> Self {
        Self { in_tab_order: false, ..self }
    }

    pub(crate) fn view(self) -> AnyView {
        let Self { label, on_press, emphasis, .. } = self;
        let class = match emphasis {
            Emphasis::Primary => "ap-button ap-primary",
            Emphasis::Normal => "ap-button ap-normal",
            Emphasis::Quiet => "ap-button ap-quiet",
            Emphasis::Icon => "ap-button ap-quiet ap-icon-only",
            Emphasis::Link => "ap-button ap-link",
        };
        let (name, text) =
            if let Emphasis::Icon = emphasis { (Some(label), None) } else { (None, Some(label)) };
        // The second click of a double click would take a toggle back.
        let is_toggle = self.pressed.is_some();
        let on_click = move |event: web_sys::MouseEvent| {
            if !is_toggle || event.detail() < 2 {
                on_press();
            }
        };
        let as_word = |state: Live<bool>| live(move || if state() { "true" } else { "false" });
        view! {
            <button
                type="button"
                class=class
                part=self.action.filter(|action| *action == "submit")
                data-action=self.action
                title=name.clone()
                tabindex=(!self.in_tab_order).then_some("-1")
                aria-label=name
                aria-describedby=self.described_by
                aria-pressed=self.pressed.map(as_word)
                aria-disabled=self.disabled.map(as_word)
                on:click=on_click
            >
                {self.icon.map(icon)}
                {text}
            </button>
        }
        .into_any()
    }
}
