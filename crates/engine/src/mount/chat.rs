//! What a panel in a chat needs of its handle.

use std::rc::Rc;
use std::sync::Arc;

use askpanel::internal::{FullScreen, Round};
use askpanel_core::Report;
use askpanel_core::internal::{parse, read_delivered};
use js_sys::Function;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use super::Handle;
use crate::content::{Content, JsContent};
use crate::host::{JsHost, ScriptHost};
use crate::to_js::to_js;

#[wasm_bindgen]
impl Handle {
    /// Takes more of a streaming request, or the whole of it. Returns `false` if that needs a new panel.
    pub fn extend(&mut self, content: &JsContent, host: JsHost) -> bool {
        let (Some(round), options) = (self.round, host.options()) else { return false };
        let request = match Content::read(content, &options) {
            Some(Content::Round(request)) => request,
            other => return other.is_none(),
        };
        // An ask that has been shown stays while the next version of it is on its way.
        if options.is_streaming && request.set.asks().len() < round.ask_set().asks().len() {
            return true;
        }
        let can_extend = round.can_extend(&request, &options);
        if can_extend {
            self.report = to_js(&Report::of_warnings(request.set.warnings()));
            self.owner.with(|| round.extend(request, options, Rc::new(ScriptHost(host))));
        }
        can_extend
    }

    /// Takes over what was entered in the panel that this one replaces.
    pub fn inherit(&self, earlier: &Handle) {
        if let Some((round, earlier)) = self.round.zip(earlier.round) {
            round.inherit(earlier);
        }
    }

    /// Whether a list of answers belongs to the request.
    pub fn suits(&self, answers: &str) -> bool {
        let suits = |round: Round| read_delivered(&round.ask_set(), &parse(answers).ok()?);
        self.round.and_then(suits).is_some()
    }

    /// Enters earlier answers where nothing is entered yet.
    pub fn prefill(&self, answers: &str) {
        if let Some((round, answers)) = self.round.zip(parse(answers).ok()) {
            round.prefill(&answers);
        }
    }

    /// Has the summary fold to a line.
    pub fn fold(&self) {
        self.appearance.is_in_transcript.set(true);
    }

    /// Says that the model has not been told of the answers, with a way to try again. Without one, takes that back.
    #[wasm_bindgen(js_name = offerRetell)]
    pub fn offer_retell(&self, retell: Option<Function>) {
        self.appearance.retell.set(retell.map(callback));
    }

    /// Shows the full-screen button, or without `toggle` hides it.
    #[wasm_bindgen(js_name = offerFullScreen)]
    pub fn offer_full_screen(&self, is_on: bool, toggle: Option<Function>) {
        let offer = toggle.map(|toggle| FullScreen { is_on, toggle: callback(toggle) });
        self.appearance.full_screen.set(offer);
    }

    /// The asks whose answers are secret.
    #[wasm_bindgen(js_name = secretIds)]
    pub fn secret_ids(&self) -> Vec<String> {
        let Some(set) = self.round.map(Round::ask_set) else { return Vec::new() };
        set.asks().iter().filter(|ask| ask.is_secret()).map(|ask| ask.id.clone()).collect()
    }
}

fn callback(function: Function) -> Arc<dyn Fn() + Send + Sync> {
    let function = SendWrapper::new(function);
    Arc::new(move || _ = function.call0(&JsValue::NULL))
}
