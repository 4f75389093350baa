//! The engine for a diff, alone or in a plain form. The npm package loads the full one for a request that this refuses.

use askpanel::parts::*;
use askpanel_dialects::{Dialect, DialectReader, Reader};
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

const PARTS: &[Part] = &[TEXT, SELECT, CONFIRM, NUMBER, RATING, SLIDER, DATE, RANK, COLOR, CODE_DIFF];

const DIALECTS: &[DialectReader] = &[Dialect::AskSet.reader(), Dialect::Patch.reader()];

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    Parts::new(PARTS).stylesheet()
}

/// Shows a whole request at the end of an element. Returns nothing if this engine cannot show it.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let (parts, options) = (Parts::new(PARTS), host.options());
    let text = content.request().filter(|_| !options.is_streaming)?;
    let reader = Reader { dialects: DIALECTS, vocabulary: parts.vocabulary() };
    let request = reader.for_panel(text.into(), content.dialect().ok()?).ok()?;
    let engine = parts.can_show(&request.set, &options).then_some(Engine { parts, dialects: DIALECTS })?;
    Some(Handle::mount(element, Content::Round(request), engine, host, style))
}
