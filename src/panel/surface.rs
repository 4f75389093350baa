//! The themed box around whatever a panel shows.

use std::rc::Rc;

use askpanel_core::{SafeColor, SetMeta, Theme};
use leptos::prelude::*;
use web_sys::Element;

use crate::locale::Locale;
use crate::ui::{Live, live, tag, watch};

/// What the place that shows a panel decides about it.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// `wasm` or `js`.
    pub(crate) engine: &'static str,
    /// Beats the request's theme.
    pub(crate) theme: Signal<Option<Theme>>,
    pub(crate) locale: Locale,
    pub(crate) full_screen: RwSignal<Option<FullScreen>, LocalStorage>,
}

/// A host's offer to show the panel full screen.
#[derive(Clone)]
pub struct FullScreen {
    /// Whether it is shown so now.
    pub is_on: bool,
    /// Asks the host for the other mode.
    pub toggle: Rc<dyn Fn()>,
}

impl Look {
    pub(crate) fn new(engine: &'static str, theme: Signal<Option<Theme>>, locale: Locale) -> Self {
        Self { engine, theme, locale, full_screen: RwSignal::new_local(None) }
    }
}

pub(crate) struct Surface {
    pub(crate) look: Look,
    pub(crate) meta: SetMeta,
    pub(crate) state: Live<Option<&'static str>>,
    /// Built again when the locale changes, so that no text needs to watch it.
    pub(crate) content: Live<Vec<AnyView>>,
}

impl Surface {
    /// A surface with no round on it.
    pub(crate) fn plain(
        look: Look,
        state: Live<Option<&'static str>>,
        content: impl Fn() -> Vec<AnyView> + 'static,
    ) -> AnyView {
        Self { look, meta: SetMeta::default(), state, content: live(content) }.view(drop)
    }

    /// `attach` gets the root element before any content is built.
    pub(crate) fn view(self, attach: impl FnOnce(Element)) -> AnyView {
        let Self { look, meta, state, content } = self;
        let root = tag("div", "askpanel")
            .with("data-engine", look.engine)
            .with_style("--ap-asked-accent", accent(meta.accent.as_ref()))
            .with_live("data-state", state)
            .with_live("data-theme", move || {
                Some(look.theme.get().or(meta.theme).unwrap_or_default().as_str())
            });
        attach(root.element());
        let locale = look.locale;
        let card = move |_: &str| {
            let (lang, dir) = locale.script();
            tag("div", "ap-card")
                .with("part", "panel")
                .with("lang", &lang)
                .with("dir", dir)
                .holding(content())
        };
        root.holding(vec![watch(move || locale.revision().to_string(), card)])
    }
}

/// The accent, if the browser can derive readable shades from it. A word like "brand" is safe, but
/// no colour.
pub(super) fn accent(color: Option<&SafeColor>) -> Option<&str> {
    let color = color?.as_str();
    let is_usable = web_sys::css::supports_with_value("color", &format!("rgb(from {color} r g b)"));
    is_usable.unwrap_or(false).then_some(color)
}
