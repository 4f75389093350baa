//! The themed box around whatever a panel shows.

use askpanel_core::{SafeColor, SetMeta, Theme};
use leptos::html::Div;
use leptos::prelude::*;

use crate::locale::Locale;
use crate::ui::{Live, block, live};

/// What the place that shows a panel decides about it.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// `wasm` or `js`.
    pub(crate) engine: &'static str,
    /// Beats the request's theme.
    pub(crate) theme: Signal<Option<Theme>>,
    pub(crate) locale: Locale,
}

pub(crate) struct Surface {
    pub(crate) look: Look,
    pub(crate) meta: SetMeta,
    pub(crate) state: Live<&'static str>,
    pub(crate) root: NodeRef<Div>,
    pub(crate) content: Vec<AnyView>,
}

impl Surface {
    /// A surface with no round on it.
    pub(crate) fn plain(look: Look, state: Live<&'static str>, content: Vec<AnyView>) -> AnyView {
        Self { look, meta: SetMeta::default(), state, root: NodeRef::new(), content }.view()
    }

    pub(crate) fn view(self) -> AnyView {
        let Self { look, meta, state, root, content } = self;
        let theme = live(move || look.theme.get().or(meta.theme).unwrap_or_default().as_str());
        let accent = accent(meta.accent.as_ref());
        view! {
            <div
                class="askpanel"
                node_ref=root
                data-state=state
                data-engine=look.engine
                data-theme=theme
                data-accent=accent.is_some()
                style:--ap-asked-accent=accent
            >
                {block("ap-card", content)}
            </div>
        }
        .into_any()
    }
}

/// The accent, if the browser can derive readable shades from it. A word like "brand" is safe, but
/// no colour.
pub(super) fn accent(color: Option<&SafeColor>) -> Option<String> {
    let color = color?.as_str();
    let is_usable = web_sys::css::supports_with_value("color", &format!("rgb(from {color} r g b)"));
    is_usable.unwrap_or(false).then(|| color.to_owned())
}
