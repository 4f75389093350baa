use serde::Serialize;
use wasm_bindgen::JsValue;

/// As plain objects: the default serializer makes a `Map`, which hosts reject.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}
