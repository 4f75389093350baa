//! A stage, as a JavaScript class.

use std::rc::Rc;

use askpanel::internal::{self, FullScreen, Language, Screen};
use askpanel_core::internal::{
    Dialect, IS_LEAN, MAX_REQUEST_BYTES, Request, Strings, Text, lean_request, parse,
};
use askpanel_core::{Report, Theme};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::round::{self, Wiring};
use crate::{full_only, to_js};

/// One line in place of a form.
#[wasm_bindgen]
pub enum Status {
    /// The request is on its way.
    Loading,
    /// The round is on another tier.
    Elsewhere,
    /// The round is finished.
    Answered,
    /// The round was called off.
    Cancelled,
    /// The server no longer knows the round.
    Expired,
}

impl From<Status> for Text {
    fn from(status: Status) -> Self {
        match status {
            Status::Loading => Self::Loading,
            Status::Elsewhere => Self::Elsewhere,
            Status::Answered => Self::AlreadyAnswered,
            Status::Cancelled => Self::Cancelled,
            Status::Expired => Self::ClosedUnknown,
        }
    }
}

/// A place that shows one screen at a time. `free()` removes it.
#[wasm_bindgen]
pub struct Stage(internal::Stage);

#[wasm_bindgen]
impl Stage {
    /// An empty stage at the end of `parent`.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: HtmlElement, is_wasm: bool) -> Self {
        Self(internal::Stage::new(parent, if is_wasm { "wasm" } else { "js" }))
    }

    /// Sets theme and language. `strings` is a JSON object.
    pub fn restyle(
        &self,
        theme: Option<String>,
        strings: &str,
        lang: Option<String>,
        conventions: Option<String>,
        time_zone: Option<String>,
    ) {
        let strings = Strings::from_json(&parse(strings).unwrap_or_default());
        self.0.restyle(
            theme.as_deref().and_then(Theme::from_word),
            Language { strings, lang, conventions, time_zone },
        );
    }

    /// Shows the standalone page, given the text of its request slot.
    #[wasm_bindgen(js_name = showPage)]
    pub fn show_page(&mut self, embedded: String) {
        full_only();
        self.0.show(Screen::Page(embedded));
    }

    /// Shows a form, or what is wrong with its request. Returns the report, or if the engine is too lean for it nothing.
    #[wasm_bindgen(js_name = showRequest)]
    pub fn show_request(&mut self, request: String, dialect: Option<String>, wiring: Wiring) -> JsValue {
        reserve_memory(&request);
        let read = if IS_LEAN {
            let Some(request) = lean_request(&request, dialect.as_deref(), wiring.mode()) else {
                return JsValue::UNDEFINED;
            };
            Ok(request)
        } else {
            let dialect = dialect.as_deref().map(Dialect::named).transpose();
            dialect.and_then(|dialect| Request::for_panel(request.into(), dialect))
        };
        let (report, screen) = match read {
            Ok(request) => (
                Report::of_warnings(request.set.warnings()),
                Screen::Round(Box::new(round::setup(request, wiring))),
            ),
            Err(report) => (report.clone(), Screen::Problems(report)),
        };
        self.0.show(screen);
        to_js(&report)
    }

    /// Shows reasons why there is no form, one a line.
    #[wasm_bindgen(js_name = showProblems)]
    pub fn show_problems(&mut self, reasons: &str) {
        full_only();
        let mut report = Report::default();
        report.errors.extend(reasons.lines().flat_map(|reason| Report::error("", reason).errors));
        self.0.show(Screen::Problems(report));
    }

    /// Shows one line in place of a form.
    #[wasm_bindgen(js_name = showStatus)]
    pub fn show_status(&mut self, status: Status) {
        full_only();
        self.0.show(Screen::Status(status.into()));
    }

    /// Says that the round is over, and keeps what was entered.
    pub fn close(&mut self, status: Status) {
        full_only();
        self.0.close(status.into());
    }

    /// Folds the form into answers that were delivered before. Returns whether that worked.
    pub fn recall(&self, answers: &str) -> bool {
        full_only();
        parse(answers).is_ok_and(|answers| self.0.recall(&answers))
    }

    /// Shows the full-screen button, or without `toggle` hides it.
    #[wasm_bindgen(js_name = offerFullScreen)]
    pub fn offer_full_screen(&self, is_on: bool, toggle: Option<Function>) {
        full_only();
        let offer = |toggle: Function| FullScreen {
            is_on,
            toggle: Rc::new(move || drop(toggle.call0(&JsValue::NULL))),
        };
        self.0.offer_full_screen(toggle.map(offer));
    }

    /// Tells the other side of a dialog that its panel is being taken away.
    pub fn dismiss(&self) {
        self.0.dismiss();
    }

    /// The asks whose answers are secret.
    #[wasm_bindgen(js_name = secretIds)]
    pub fn secret_ids(&self) -> Vec<String> {
        full_only();
        self.0.secret_ids()
    }

    /// Writes the draft now.
    #[wasm_bindgen(js_name = saveDraft)]
    pub fn save_draft(&self) {
        self.0.save_draft();
    }
}

/// The allocator grows memory a page at a time, which is slow. This makes it grow once.
fn reserve_memory(request: &str) {
    let text = request.len().min(MAX_REQUEST_BYTES);
    // Many small fields take far more room than their text.
    let fields = (text * 12).min(2 << 20);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(text * 3 + fields)));
}

/// Gives every panel syntax colours and Markdown.
#[wasm_bindgen(js_name = useLexers)]
pub fn use_lexers(lexers: internal::lexers::Lexers) {
    internal::lexers::install(lexers);
}
