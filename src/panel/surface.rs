//! The themed box around whatever a panel shows.

use std::sync::Arc;

use askpanel_core::{SafeColor, SetMeta, Theme};
use askpanel_ui::browser::{css, double_click, prerender};
use askpanel_ui::{Keyed, use_locale};
use leptos::html::Div;
use leptos::prelude::*;

/// What the place that shows a panel decides about its looks. Given by context.
#[derive(Clone, Copy)]
pub struct Appearance {
    /// The `data-engine`: `wasm` or `js`.
    pub engine: &'static str,
    /// Beats the request's theme.
    pub theme: Signal<Option<Theme>>,
    /// A button for it shows while there is an offer.
    pub full_screen: RwSignal<Option<FullScreen>>,
    /// Whether the panel is one message among others, so that its summary folds.
    pub is_in_transcript: RwSignal<bool>,
    /// Set while a chat has not taken the message about the answers. It sends that again.
    pub resend_message: RwSignal<Option<Arc<dyn Fn() + Send + Sync>>>,
}

impl Appearance {
    /// With nothing on offer from a chat.
    pub fn new(engine: &'static str, theme: Signal<Option<Theme>>) -> Self {
        Self {
            engine,
            theme,
            full_screen: RwSignal::new(None),
            is_in_transcript: RwSignal::new(false),
            resend_message: RwSignal::new(None),
        }
    }
}

/// A host's offer to show the panel full screen.
#[derive(Clone)]
pub struct FullScreen {
    /// Whether it is shown so now.
    pub is_on: bool,
    /// Asks the host for the other mode.
    pub toggle: Arc<dyn Fn() + Send + Sync>,
}

/// The root element and its card.
#[component]
pub fn Surface(
    /// The request's theme and accent.
    #[prop(optional)]
    meta: SetMeta,
    /// The `data-state`.
    #[prop(into)]
    state: Signal<Option<&'static str>>,
    /// Whether it has the compact look.
    #[prop(optional)]
    is_quick: bool,
    /// Refers to the root.
    #[prop(optional)]
    node_ref: NodeRef<Div>,
    /// They are built again when the language changes.
    children: ChildrenFn,
) -> impl IntoView {
    let (appearance, locale) = (expect_context::<Appearance>(), use_locale());
    let (theme, accent) = (meta.theme, meta.accent);
    let card = move |_| {
        let dir = if locale.is_right_to_left() { "rtl" } else { "ltr" };
        view! { <div class="ap-card" part="panel" lang=locale.lang() dir=dir>{children()}</div> }.into_any()
    };
    let accent = move || {
        // After hydration, the browser can be asked about the colour.
        locale.revision().track();
        usable_accent(accent.as_ref())
    };
    // Those who wait for either attribute count on a panel that works.
    let is_live = !prerender::is_first_screen();
    view! {
        <div
            class="askpanel"
            data-engine=is_live.then_some(appearance.engine)
            data-quick=is_quick
            data-state=move || state.get().filter(|_| is_live)
            data-theme=move || appearance.theme.get().or(theme).unwrap_or_default().as_str()
            style=("--ap-asked-accent", accent)
            node_ref=node_ref
            on:mousedown:capture=|event| _ = double_click::cancel_if_stray(&event)
            on:click:capture=|event| {
                if double_click::cancel_if_stray(&event) {
                    event.stop_propagation();
                }
            }
        >
            <Keyed key=move || locale.revision().get() view=card />
        </div>
    }
    .into_any()
}

/// The accent, if the browser can derive readable shades from it.
pub(super) fn usable_accent(color: Option<&SafeColor>) -> Option<String> {
    color.map(SafeColor::as_str).filter(|color| css::has_shades(color)).map(String::from)
}
