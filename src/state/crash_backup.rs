//! Keeps what was entered outside the engine, for `www/stopped.ts` to show if the engine stops.

use js_sys::{Object, Reflect};
use leptos::html::Div;
use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::JsValue;

/// The root element's `entered`: the token, and JSON text by the position of each ask.
pub(super) struct CrashBackup(Object);

impl CrashBackup {
    pub(super) fn new(token: Option<&str>) -> Self {
        let entered = Object::new();
        let _ = Reflect::set(&entered, &"token".into(), &token.into());
        Self(entered)
    }

    pub(super) fn attach_to(&self, root: NodeRef<Div>) {
        let entered = self.0.clone();
        root.on_load(move |root| drop(Reflect::set(&root, &"entered".into(), &entered)));
    }

    pub(super) fn keep(&self, position: usize, entered: Option<Value>) {
        let json = entered.map_or(JsValue::NULL, |entered| entered.to_string().into());
        let _ = Reflect::set(&self.0, &position.into(), &json);
    }
}
