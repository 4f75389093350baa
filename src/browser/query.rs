use wasm_bindgen::JsCast;
use web_sys::Element;

/// Every match inside `scope`.
pub(crate) fn all(scope: &Element, selector: &str) -> Vec<Element> {
    let Ok(matches) = scope.query_selector_all(selector) else { return Vec::new() };
    (0..matches.length()).filter_map(|at| Some(matches.item(at)?.unchecked_into())).collect()
}
