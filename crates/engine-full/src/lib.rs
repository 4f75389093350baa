//! The engine with every part and dialect. It is the standalone page's. The npm package and the chat widget fetch it
//! for a request that their smaller ones cannot show.

mod checks;

use askpanel::parts::{self, Parts};
use askpanel_dialects::DialectReader;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use askpanel_engine_chat::{read_request, status_line};
use askpanel_page::{page_or_problems, problems};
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
    let engine = Engine { parts: Parts::new(parts::ALL), dialects: DialectReader::ALL };
    let content = read_request(&engine, content, &host)
        .map(|request| request.map_or_else(problems, Content::Round))
        .or_else(|| page_or_problems(&engine, content))
        .or_else(|| status_line(content))?;
    Some(Handle::mount(element, content, engine, host, style))
}
