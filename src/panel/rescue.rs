//! Keeps what was entered outside the engine, for `www/stopped.ts` to show if the engine stops.

use askpanel_core::Tier;
use askpanel_core::internal::Form;
use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;
use web_sys::Element;

/// The root's `entered`: the token, and JSON text by the position of each ask.
pub(super) struct Rescue(Object);

impl Rescue {
    pub(super) fn on(root: &Element, token: Option<&str>) -> Self {
        let entered = Object::new();
        let _ = Reflect::set(&entered, &"token".into(), &token.into());
        let _ = Reflect::set(root, &"entered".into(), &entered);
        Self(entered)
    }

    pub(super) fn keep(&self, form: &Form, index: usize, tier: Tier) {
        let json = form.rescued(index, tier).map_or(JsValue::NULL, |entered| entered.to_string().into());
        let _ = Reflect::set(&self.0, &index.into(), &json);
    }
}
