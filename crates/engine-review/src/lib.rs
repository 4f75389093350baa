//! The engine for a diff, alone or in a plain form. The npm package loads the full one for a request that this refuses.

use askpanel::parts::{CODE_DIFF, PLAIN_FORM, Parts};
use askpanel_dialects::{Dialect, DialectReader};
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

const DIALECTS: &[DialectReader] = &[Dialect::AskSet.reader(), Dialect::Patch.reader()];

fn engine() -> Engine {
    Engine { parts: Parts::new(PLAIN_FORM.iter().chain([&CODE_DIFF])), dialects: DIALECTS }
}

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    engine().parts.stylesheet()
}

/// Shows a whole request at the end of an element. Returns nothing if this engine cannot show it.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let (engine, options) = (engine(), host.options());
    let text = content.request().filter(|_| !options.is_streaming)?;
    let request = engine.reader().for_panel(text.into(), content.dialect().ok()?).ok()?;
    let request = Some(request).filter(|request| engine.parts.can_show(&request.set, &options))?;
    Some(Handle::mount(element, Content::Round(request), engine, host, style))
}
