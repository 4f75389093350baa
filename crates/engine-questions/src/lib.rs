//! The engine for what agents mostly send: a questionnaire or a plain set, in steps or streamed, with Markdown and a
//! draft. The npm package loads the full one for a request that this refuses.

use askpanel::parts::{self, Parts};
use askpanel_dialects::DialectReader;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use askpanel_engine_chat::{read_request, status_line};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

fn engine() -> Engine {
    Engine {
        parts: Parts::new(parts::PLAIN_FORM.iter().chain(parts::QUESTIONS)),
        dialects: DialectReader::QUESTIONS,
    }
}

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    engine().parts.stylesheet()
}

/// Shows a request or a status at the end of an element. Returns nothing if this engine cannot show it.
///
/// What is wrong with a request is for the full engine to say, as that may be able to read it.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let engine = engine();
    let round = read_request(&engine, content, &host).and_then(Result::ok).map(Content::Round);
    Some(Handle::mount(element, round.or_else(|| status_line(content))?, engine, host, style))
}
