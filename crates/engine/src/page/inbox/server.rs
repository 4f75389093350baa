//! The inbox's server, and what else its page needs from the browser. `www/page/inbox.ts` has the other side.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use crate::host::JsHost;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    pub fn inbox(this: &JsHost) -> Option<Server>;

    #[derive(Clone)]
    pub type Server;
    #[wasm_bindgen(method)]
    pub fn next(this: &Server) -> Promise;
    #[wasm_bindgen(method)]
    pub fn load(this: &Server, id: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn age(this: &Server, since_ms: f64) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn notifies(this: &Server) -> Option<bool>;
    #[wasm_bindgen(method, js_name = toggleNotifying)]
    pub fn toggle_notifying(this: &Server) -> Promise;
}
