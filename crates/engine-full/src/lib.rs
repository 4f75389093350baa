//! The engine with every part and dialect. It is the chat widget's, the standalone page's, and the npm package's
//! for any request that a smaller one refuses.

mod checks;

use askpanel::parts::{self, Parts};
use askpanel_core::{Problem, Report};
use askpanel_dialects::DialectReader;
use askpanel_engine::{Content, Engine, Handle, JsContent, JsHost, JsStyle};
use askpanel_engine_chat::{read_request, status_line};
use askpanel_page::{BadRequest, Page};
use leptos::prelude::*;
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
    let page = |embedded| {
        let parts = engine.parts.clone();
        Content::View(Box::new(|host| view! { <Page embedded host parts /> }.into_any()), Report::default())
    };
    let content = read_request(&engine, content, &host)
        .map(|request| request.map_or_else(problems, Content::Round))
        .or_else(|| content.page().map(page))
        .or_else(|| content.problems().map(report_of).map(problems))
        .or_else(|| status_line(content))?;
    Some(Handle::mount(element, content, engine, host, style))
}

fn report_of(reasons: Vec<String>) -> Report {
    let mut report = Report::default();
    report.errors.extend(reasons.into_iter().map(|reason| Problem::new("", reason)));
    report
}

fn problems(report: Report) -> Content {
    let shown = report.clone();
    Content::View(Box::new(|_| view! { <BadRequest report=shown /> }.into_any()), report)
}
