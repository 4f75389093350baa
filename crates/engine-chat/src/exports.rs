//! What a chat does with a panel, beyond what every engine's `Handle` can do.

use std::sync::Arc;

use askpanel::panel::{FullScreen, Round};
use askpanel_core::json::parse;
use askpanel_core::read_delivered;
use askpanel_core::strings::Text;
use askpanel_engine::{Handle, JsContent, JsHost};
use js_sys::Function;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use crate::read_request;

/// Takes more of a streaming request, or the whole of it. Returns `false` if that needs a new panel.
#[wasm_bindgen]
pub fn extend(panel: &mut Handle, content: &JsContent, host: JsHost) -> bool {
    let (Some(round), options) = (panel.round(), host.options()) else { return false };
    let Some(Ok(request)) = read_request(panel.engine(), content, &host) else { return options.is_streaming };
    // An ask that has been shown stays while the next version of it is on its way.
    if options.is_streaming && request.set.asks().len() < round.ask_set().asks().len() {
        return true;
    }
    let can_extend = round.can_extend(&request, &options);
    if can_extend {
        panel.extend(request, host);
    }
    can_extend
}

/// Takes over what was entered in the panel that this one replaces.
#[wasm_bindgen]
pub fn inherit(panel: &Handle, earlier: &Handle) {
    if let Some((round, earlier)) = panel.round().zip(earlier.round()) {
        round.inherit(earlier);
    }
}

/// What has been entered, as JSON for [`take_entries`] of another engine.
#[wasm_bindgen]
pub fn entries(panel: &Handle) -> Option<String> {
    Some(panel.round()?.entries().to_string())
}

/// Takes over what was entered in another engine's panel for the same request.
#[wasm_bindgen(js_name = takeEntries)]
pub fn take_entries(panel: &Handle, entries: &str) {
    if let Some((round, entries)) = panel.round().zip(parse(entries).ok()) {
        round.take_entries(&entries);
    }
}

/// Whether a list of answers belongs to the panel's request.
#[wasm_bindgen(js_name = matchesAnswers)]
pub fn matches_answers(panel: &Handle, answers: &str) -> bool {
    panel.round().and_then(|round| read_delivered(&round.ask_set(), &parse(answers).ok()?)).is_some()
}

/// Enters earlier answers where nothing is entered yet.
#[wasm_bindgen]
pub fn prefill(panel: &Handle, answers: &str) {
    if let Some((round, answers)) = panel.round().zip(parse(answers).ok()) {
        round.prefill(&answers);
    }
}

/// Ends the round without answers, for a `Closure` of `www/package/types.ts`. Returns whether there is a round.
#[wasm_bindgen]
pub fn close(panel: &Handle, closure: &str) -> bool {
    let cause = if closure == "cut-off" { Text::CutOff } else { Text::PassedOver };
    panel.round().map(|round| round.close(cause)).is_some()
}

/// Has the summary fold to a line.
#[wasm_bindgen]
pub fn fold(panel: &Handle) {
    panel.appearance().is_in_transcript.set(true);
}

/// Says that the model has not been told of the answers, with a way to try again. Without one, takes that back.
#[wasm_bindgen(js_name = offerResend)]
pub fn offer_resend(panel: &Handle, resend: Option<Function>) {
    panel.appearance().resend_message.set(resend.map(callback));
}

/// Shows the full-screen button, or without `toggle` hides it.
#[wasm_bindgen(js_name = offerFullScreen)]
pub fn offer_full_screen(panel: &Handle, is_on: bool, toggle: Option<Function>) {
    panel.appearance().full_screen.set(toggle.map(|toggle| FullScreen { is_on, toggle: callback(toggle) }));
}

/// The asks whose answers are secret.
#[wasm_bindgen(js_name = secretIds)]
pub fn secret_ids(panel: &Handle) -> Vec<String> {
    let Some(set) = panel.round().map(Round::ask_set) else { return Vec::new() };
    set.asks().iter().filter(|ask| ask.is_secret()).map(|ask| ask.id.clone()).collect()
}

fn callback(function: Function) -> Arc<dyn Fn() + Send + Sync> {
    let function = SendWrapper::new(function);
    Arc::new(move || _ = function.call0(&JsValue::NULL))
}
