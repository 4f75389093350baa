//! The engine with every part and dialect. It is the chat widget's, the standalone page's, and the npm package's
//! for any request that the small one refuses.

mod chat;
mod checks;
mod content;

use askpanel::parts::{self, Parts};
use askpanel_engine::{Handle, JsContent, JsHost, JsStyle};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    Parts::new(parts::ALL).stylesheet()
}

/// Shows a request, or what stands in place of one, at the end of an element. Returns nothing for a streaming
/// request that has no whole ask yet.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let parts = Parts::new(parts::ALL);
    let content = content::read(content, &host, &parts)?;
    Some(Handle::mount(element, content, parts, host, style))
}
