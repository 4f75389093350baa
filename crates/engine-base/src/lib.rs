//! The smallest engine, for a plain form. The npm package loads the full one for a request that this refuses.

use askpanel::parts::{PLAIN_FORM, Parts};
use askpanel_core::AskSet;
use askpanel_core::json::{self, Log};
use askpanel_dialects::Dialect;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    Parts::new(PLAIN_FORM).stylesheet()
}

/// Shows a request at the end of an element. Returns nothing if this engine cannot show it.
///
/// It has no dialect, and repairs nothing, so it takes only an AskSet that is valid as it stands.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let (parts, options) = (Parts::new(PLAIN_FORM), host.options());
    let is_whole_set = !options.is_streaming && matches!(content.dialect(), Ok(None | Some(Dialect::AskSet)));
    let request = json::parse(&content.request().filter(|_| is_whole_set)?).ok()?;
    let set = AskSet::read(request, &parts.vocabulary(), Log::default()).ok()?;
    let engine = parts.can_show(&set, &options).then_some(Engine { parts, dialects: &[] })?;
    Some(Handle::mount(element, Content::Round(set.into()), engine, host, style))
}
