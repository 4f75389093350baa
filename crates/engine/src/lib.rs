//! The renderer's exports to JavaScript. `www/` is their only caller, and none of them is public.

mod checks;
mod round;
mod stage;

use serde::Serialize;
use wasm_bindgen::JsValue;

/// As plain objects: the default serializer makes a `Map`, which hosts reject.
fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

/// Starts an export that is never called on the lean engine, so that its code is left out of that.
#[inline]
fn full_only() {
    if askpanel_core::internal::IS_LEAN {
        unreachable!("the lean engine lacks this");
    }
}
