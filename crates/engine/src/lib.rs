//! The renderer's exports to JavaScript. `www/` is their only caller.

use leptos::mount::mount_to;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// Runs the standalone page inside `parent`, for as long as the document lives.
#[wasm_bindgen(js_name = startPage)]
pub fn start_page(parent: HtmlElement, embedded: String, is_wasm: bool) {
    let engine = if is_wasm { "wasm" } else { "js" };
    mount_to(parent, move || askpanel::internal::page(&embedded, engine)).forget();
}
