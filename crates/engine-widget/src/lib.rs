//! The engine in `panel.html`, which some hosts limit to 1 MiB. It shows AskSets and questionnaires, but a diff and a
//! document only plainly, and no list. For those, and for other dialects, the widget asks its server for the full engine.

use askpanel::parts::{self, Parts};
use askpanel_core::{Problem, Report};
use askpanel_dialects::DialectReader;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use askpanel_engine_chat::{read_request, status_line};
use askpanel_page::{page_or_problems, problems};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

fn engine() -> Engine {
    let parts = [parts::PLAIN_FORM, parts::QUESTIONS, parts::RARER_ASKS, &[parts::PLAIN_REVIEWS]];
    Engine { parts: Parts::new(parts.into_iter().flatten()), dialects: DialectReader::QUESTIONS }
}

/// The styles of this engine's panels.
#[wasm_bindgen]
pub fn stylesheet() -> String {
    engine().parts.stylesheet()
}

/// Shows a request, or what stands in place of one, at the end of an element. Returns nothing for a streaming
/// request that has no whole ask yet.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, content: &JsContent, host: JsHost, style: &JsStyle) -> Option<Handle> {
    let engine = engine();
    let refused = |mut report: Report| {
        let is_known = |text: &str| text.contains("\"asks\"") || text.contains("\"questions\"");
        if content.request().is_some_and(|text| !is_known(&text) || text.contains("\"ask_list\"")) {
            let advice = "this widget reads AskSets and questionnaires; for a list or another dialect, serve panel-full.html";
            report.errors.push(Problem::new("", advice));
        }
        problems(report)
    };
    let shown = read_request(&engine, content, &host)
        .map(|request| request.map_or_else(refused, Content::Round))
        .or_else(|| page_or_problems(&engine, content))
        .or_else(|| status_line(content))?;
    Some(Handle::mount(element, shown, engine, host, style))
}
