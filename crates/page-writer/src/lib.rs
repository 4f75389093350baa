//! What `renderPanel` calls. It is apart from the engine, as Leptos builds for a browser or for a server.

use askpanel_core::Report;
use askpanel_dialects::{Envelope, Request};
use wasm_bindgen::prelude::*;

/// The page with a request inside, or else the JSON of a report. The request comes apart from its envelope, so
/// that its numbers stay as written.
#[wasm_bindgen(js_name = writePage)]
pub fn write_page(page: &str, envelope: &str, request: String) -> Result<String, String> {
    let write = || {
        let envelope = Envelope::read(envelope)?;
        let request = Request::from_value(request.into(), envelope.dialect)?;
        Ok(askpanel_first_screen::write_page(page, &envelope.holding(&request), &request))
    };
    write().map_err(|report: Report| serde_json::json!(report).to_string())
}
