//! Showing something in an element, and the handle on it.

#[cfg(feature = "full")]
mod chat;

use std::any::Any;
use std::rc::Rc;

use askpanel::internal::{Appearance, Language, Locale, Panel, Round};
use askpanel_core::Theme;
use askpanel_core::internal::{Strings, parse};
use leptos::mount::mount_to;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::content::{Content, JsContent};
use crate::host::{JsHost, ScriptHost, standing_in};
use crate::lexers::LEXERS;
use crate::to_js::to_js;

#[wasm_bindgen]
extern "C" {
    /// `Style` in `www/style.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type JsStyle;
    #[wasm_bindgen(method, getter)]
    fn theme(this: &JsStyle) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = stringsJson)]
    fn strings_json(this: &JsStyle) -> String;
    #[wasm_bindgen(method, getter)]
    fn lang(this: &JsStyle) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn conventions(this: &JsStyle) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = timeZone)]
    fn time_zone(this: &JsStyle) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = isWasm)]
    fn is_wasm(this: &JsStyle) -> bool;
}

impl JsStyle {
    fn read(&self) -> (Option<Theme>, Language) {
        let strings = Strings::from_json(&parse(&self.strings_json()).unwrap_or_default());
        let (lang, conventions, time_zone) = (self.lang(), self.conventions(), self.time_zone());
        (
            self.theme().as_deref().and_then(Theme::from_word),
            Language { strings, lang, conventions, time_zone },
        )
    }
}

/// What [`mount`] has shown. `free()` removes it, and frees all that it holds.
#[wasm_bindgen]
pub struct Handle {
    view: Option<Box<dyn Any>>,
    owner: Owner,
    report: JsValue,
    round: Option<Round>,
    locale: Locale,
    theme: RwSignal<Option<Theme>>,
    #[cfg_attr(not(feature = "full"), expect(dead_code, reason = "only a chat changes it"))]
    appearance: Appearance,
}

/// Shows a request, or what stands in place of one, at the end of an element. Returns nothing if this engine
/// cannot show it.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let options = host.options();
    let content = Content::read(content, &options)?;
    let report = to_js(&content.report());
    let (theme, language) = style.read();
    let owner = Owner::new();
    let handle = owner.with(|| {
        let (locale, theme) = (Locale::new(language), RwSignal::new(theme));
        let appearance = Appearance::new(if style.is_wasm() { "wasm" } else { "js" }, theme.into());
        provide_context(appearance);
        provide_context(locale);
        provide_context(LEXERS);

        let shown_round = StoredValue::new(None);
        let view = mount_to(element, move || match content {
            Content::Round(request) => {
                let round = Round::new(request, options);
                round.connect(Rc::new(ScriptHost(host)));
                shown_round.set_value(Some(round));
                view! { <Panel round /> }.into_any()
            }
            #[cfg(feature = "full")]
            Content::Problems(report) => view! { <crate::page::BadRequest report /> }.into_any(),
            #[cfg(feature = "full")]
            Content::Page(embedded) => view! { <crate::page::Page embedded host /> }.into_any(),
            #[cfg(feature = "full")]
            Content::Status(text) => view! { <askpanel::internal::StatusLine text /> }.into_any(),
        });
        let round = shown_round.get_value();
        Handle { view: Some(Box::new(view)), owner: owner.clone(), report, round, locale, theme, appearance }
    });
    Some(handle)
}

#[wasm_bindgen]
impl Handle {
    /// The errors and warnings of the request.
    #[wasm_bindgen(getter)]
    pub fn report(&self) -> JsValue {
        self.report.clone()
    }

    /// Changes theme and language. What was entered stays.
    pub fn restyle(&self, style: &JsStyle) {
        let (theme, language) = style.read();
        self.theme.set(theme);
        self.locale.change(language);
    }

    /// Tells a dialect that has a reply for it that its panel is being taken away.
    pub fn dismiss(&self) {
        if let Some(round) = self.round {
            round.dismiss();
        }
    }

    /// Whether there is a form, and anything was entered in it.
    #[wasm_bindgen(js_name = hasEntries)]
    pub fn has_entries(&self) -> bool {
        self.round.is_some_and(|round| untrack(|| round.has_entries()))
    }

    /// Takes in how the round stands, without waiting for its host to be asked.
    pub fn hear(&self, standing: &str) {
        if let Some((round, standing)) = self.round.zip(standing_in(standing)) {
            round.hear(standing);
        }
    }

    /// Writes the draft now.
    #[wasm_bindgen(js_name = saveDraft)]
    pub fn save_draft(&self) {
        if let Some(round) = self.round {
            round.save_draft();
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.save_draft();
        self.view = None;
        self.owner.cleanup();
    }
}
