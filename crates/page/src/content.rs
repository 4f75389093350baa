//! What an engine with the page mounts where it has no round to show.

use askpanel_core::{Problem, Report};
use askpanel_dialects::Envelope;
use askpanel_engine::{Content, Engine, JsContent, to_js};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::Page;
use crate::opened::BadRequest;

/// The page, or a list of problems, if the content is one of those.
pub fn page_or_problems(engine: &Engine, content: &JsContent) -> Option<Content> {
    if let Some(embedded) = content.page() {
        let engine = engine.clone();
        return Some(Content::View(
            Box::new(|host| view! { <Page embedded host engine /> }.into_any()),
            Report::default(),
        ));
    }
    let mut report = Report::default();
    report.errors.extend(content.problems()?.into_iter().map(|reason| Problem::new("", reason)));
    Some(problems(report))
}

/// What is wrong with a request, in place of its panel.
pub fn problems(report: Report) -> Content {
    let shown = report.clone();
    Content::View(Box::new(|_| view! { <BadRequest report=shown /> }.into_any()), report)
}

/// The report on an envelope's own fields.
#[wasm_bindgen(js_name = checkEnvelope)]
pub fn check_envelope(envelope: &str) -> JsValue {
    to_js(&Envelope::read(envelope).err().unwrap_or_default())
}
