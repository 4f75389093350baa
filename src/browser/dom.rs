//! The calls that every element takes. web-sys wraps each in a `try`, and fetches the document anew.
//!
//! They throw only on a malformed name, and every name is a constant.

use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = document, js_name = createElement)]
    pub(crate) fn create(name: &str) -> Element;
    #[wasm_bindgen(js_namespace = document, js_name = createElementNS)]
    pub(crate) fn create_in(namespace: &str, name: &str) -> Element;

    type Target;
    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set(this: &Target, name: &str, value: &str);
    #[wasm_bindgen(method, js_name = removeAttribute)]
    fn remove(this: &Target, name: &str);
}

/// Sets an attribute, or with `None` removes it.
pub(crate) fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    let target: &Target = element.unchecked_ref();
    match value {
        Some(value) => target.set(name, value),
        None => target.remove(name),
    }
}
