use icondata_core::Icon;
use leptos::prelude::*;

use super::{Live, icon, live, tag};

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
    /// ARIA states, by attribute.
    states: Vec<(&'static str, Live<bool>)>,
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
            states: Vec::new(),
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

    pub(crate) fn pressed(self, pressed: impl Fn() -> bool + 'static) -> Self {
        self.in_state("aria-pressed", live(pressed))
    }

    /// For a button that shows and hides something.
    pub(crate) fn expanded(self, expanded: impl Fn() -> bool + 'static) -> Self {
        self.in_state("aria-expanded", live(expanded))
    }

    /// Looks and reads as disabled, but keeps focus. The handler must be harmless meanwhile.
    pub(crate) fn disabled(self, disabled: impl Fn() -> bool + 'static) -> Self {
        self.in_state("aria-disabled", live(disabled))
    }

    fn in_state(mut self, name: &'static str, state: Live<bool>) -> Self {
        self.states.push((name, state));
        self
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
        // The second click of a double click would take a toggle back, or submit what "Next" led to.
        let takes_one_click =
            self.action == Some("submit") || self.states.iter().any(|(name, _)| *name != "aria-disabled");
        let on_click = move |event: &web_sys::MouseEvent| {
            if !takes_one_click || event.detail() < 2 {
                on_press();
            }
        };
        let mut button = tag("button", class)
            .with("type", "button")
            .with_some("part", self.action.filter(|action| *action == "submit"))
            .with_some("data-action", self.action)
            .with_some("title", name.as_deref())
            .with_some("tabindex", (!self.in_tab_order).then_some("-1"))
            .with_some("aria-label", name.as_deref())
            .with_some("aria-describedby", self.described_by.as_deref())
            .on("click", on_click);
        for (name, state) in self.states {
            button = button.with_live(name, move || Some(if state() { "true" } else { "false" }));
        }
        button.holding(self.icon.map(icon).into_iter().chain(text.map(IntoAny::into_any)).collect())
    }
}
