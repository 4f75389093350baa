//! Showing something in an element, and the handle on it.

use std::any::Any;
use std::rc::Rc;

use askpanel::panel::{Appearance, Panel, Round};
use askpanel_core::json::parse;
use askpanel_core::strings::Strings;
use askpanel_core::{Report, Theme};
use askpanel_dialects::Request;
use askpanel_ui::{Language, Locale};
use leptos::mount::mount_to;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::content::Content;
use crate::engine::Engine;
use crate::host::{JsHost, ScriptHost, snapshot_in};
use crate::lexers::LEXERS;
use crate::to_js::to_js;

#[wasm_bindgen]
extern "C" {
    /// `Style` in `www/style.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type JsStyle;
    #[wasm_bindgen(method, getter)]
    fn theme(this: &JsStyle) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = translationJson)]
    fn translation_json(this: &JsStyle) -> String;
    #[wasm_bindgen(method, getter, js_name = overridesJson)]
    fn overrides_json(this: &JsStyle) -> String;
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
        let [translation, overrides] =
            [self.translation_json(), self.overrides_json()].map(|json| parse(&json).unwrap_or_default());
        let strings = Strings::new(&translation, &overrides);
        let (lang, conventions, time_zone) = (self.lang(), self.conventions(), self.time_zone());
        (
            self.theme().as_deref().and_then(Theme::from_word),
            Language { strings, lang, conventions, time_zone },
        )
    }
}

/// What an engine has shown. `free()` removes it, and frees all that it holds.
#[wasm_bindgen]
pub struct Handle {
    engine: Engine,
    view: Option<Box<dyn Any>>,
    owner: Owner,
    report: JsValue,
    round: Option<Round>,
    locale: Locale,
    theme: RwSignal<Option<Theme>>,
    appearance: Appearance,
}

impl Handle {
    /// Shows something at the end of an element.
    pub fn mount(
        element: HtmlElement,
        content: Content,
        engine: Engine,
        host: JsHost,
        style: &JsStyle,
    ) -> Self {
        let report = match &content {
            Content::Round(request) => to_js(&Report::of_warnings(request.set.warnings())),
            Content::View(_, report) => to_js(report),
        };
        let (theme, language) = style.read();
        let (owner, parts) = (Owner::new(), engine.parts.clone());
        owner.with(|| {
            let (locale, theme) = (Locale::new(language), RwSignal::new(theme));
            let appearance = Appearance::new(if style.is_wasm() { "wasm" } else { "js" }, theme.into());
            provide_context(appearance);
            provide_context(locale);
            provide_context(LEXERS);
            let shown_round = StoredValue::new(None);
            let view = mount_to(element, move || match content {
                Content::Round(request) => {
                    let round = Round::new(request, host.options(), parts);
                    round.connect(Rc::new(ScriptHost(host)));
                    shown_round.set_value(Some(round));
                    view! { <Panel round /> }.into_any()
                }
                Content::View(view, _) => view(host),
            });
            let round = shown_round.get_value();
            Self {
                engine,
                view: Some(Box::new(view)),
                owner: owner.clone(),
                report,
                round,
                locale,
                theme,
                appearance,
            }
        })
    }

    /// The engine that shows it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The round that it shows, unless it shows something else.
    pub fn round(&self) -> Option<Round> {
        self.round
    }

    /// What its host has decided about its looks.
    pub fn appearance(&self) -> Appearance {
        self.appearance
    }

    /// Gives a streaming round more of its request. See [`Round::extend`].
    pub fn extend(&mut self, request: Request, host: JsHost) {
        self.report = to_js(&Report::of_warnings(request.set.warnings()));
        if let Some(round) = self.round {
            self.owner.with(|| round.extend(request, host.options(), Rc::new(ScriptHost(host))));
        }
    }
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
    #[wasm_bindgen(js_name = applySnapshot)]
    pub fn apply_snapshot(&self, snapshot: &str) {
        if let Some((round, snapshot)) = self.round.zip(snapshot_in(snapshot)) {
            round.apply_snapshot(snapshot);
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
