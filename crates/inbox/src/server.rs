//! The inbox's server, and what else its page needs from the browser. `www/page/inbox.ts` has the other side.

use askpanel_engine::JsHost;
use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type PageHost;

    #[wasm_bindgen(method, getter)]
    fn inbox(this: &PageHost) -> Option<Server>;

    #[derive(Clone)]
    pub type Server;
    #[wasm_bindgen(method)]
    pub fn next(this: &Server) -> Promise;
    #[wasm_bindgen(method)]
    pub fn load(this: &Server, id: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn dismiss(this: &Server, id: &str);
    #[wasm_bindgen(method)]
    pub fn age(this: &Server, since_ms: f64) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn notifies(this: &Server) -> Option<bool>;
    #[wasm_bindgen(method, js_name = toggleNotifying)]
    pub fn toggle_notifying(this: &Server) -> Promise;
}

impl Server {
    /// `None` for the page of a single round.
    pub(crate) fn of(host: &JsHost) -> Option<Self> {
        host.unchecked_ref::<PageHost>().inbox()
    }
}
