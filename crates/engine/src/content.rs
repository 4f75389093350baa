//! What JavaScript asks to be shown. `Content` in `www/stage.ts` describes it.

use askpanel_core::Report;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_dialects::{Dialect, Request};
use leptos::prelude::AnyView;
use wasm_bindgen::prelude::*;

use crate::JsHost;

#[wasm_bindgen]
extern "C" {
    /// What to show, as JavaScript gives it. It has a request, a page, problems or a status.
    #[wasm_bindgen(typescript_type = "object")]
    pub type JsContent;

    #[wasm_bindgen(method, getter, js_name = request)]
    fn request_text(this: &JsContent) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = dialect)]
    fn dialect_name(this: &JsContent) -> Option<String>;
    /// Whether a streaming request has stood still for a while.
    #[wasm_bindgen(method, getter, js_name = hasSettled)]
    pub fn has_settled(this: &JsContent) -> Option<bool>;
    /// The text of the standalone page's request slot.
    #[wasm_bindgen(method, getter)]
    pub fn page(this: &JsContent) -> Option<String>;
    /// What JavaScript has found wrong with a request.
    #[wasm_bindgen(method, getter)]
    pub fn problems(this: &JsContent) -> Option<Vec<String>>;
    /// Why there is no form.
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &JsContent) -> Option<String>;
}

/// What a [`Handle`](crate::Handle) shows.
pub enum Content {
    /// A panel for a request.
    Round(Request),
    /// Any other view, with the report that JavaScript is to get.
    View(Box<dyn FnOnce(JsHost) -> AnyView>, Report),
}

impl JsContent {
    /// The text of its request, if it has one.
    pub fn request(&self) -> Option<String> {
        self.request_text().inspect(|text| reserve_memory(text))
    }

    /// The dialect that it names, if it names one.
    pub fn dialect(&self) -> Result<Option<Dialect>, Report> {
        self.dialect_name().as_deref().map(Dialect::named).transpose()
    }
}

/// The allocator grows memory a page at a time, which is slow. This makes it grow once.
fn reserve_memory(request: &str) {
    let text = request.len().min(MAX_REQUEST_BYTES);
    // Many small fields take far more room than their text.
    let fields = (text * 12).min(2 << 20);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(text * 3 + fields)));
}
