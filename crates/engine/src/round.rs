//! A round whose ends are in JavaScript. `Wiring` in `www/stage.ts` describes them.

use std::cell::RefCell;
use std::rc::Rc;

use askpanel::internal::{Channel, DraftStore, Endpoint, Setup, deliver};
use askpanel_core::internal::{Receipt, Request, Text, parse};
use askpanel_core::{Answer, Mode, Tier};
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::to_js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type Wiring;
    #[wasm_bindgen(method, getter)]
    fn token(this: &Wiring) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = mode)]
    fn mode_word(this: &Wiring) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = draftScope)]
    fn draft_scope(this: &Wiring) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = inChat)]
    fn in_chat(this: &Wiring) -> bool;
    #[wasm_bindgen(method, getter, js_name = ownsPage)]
    fn owns_page(this: &Wiring) -> bool;
    #[wasm_bindgen(method, js_name = endpoint)]
    fn endpoint(this: &Wiring) -> Option<JsEndpoint>;
    #[wasm_bindgen(method, js_name = deliver)]
    fn hand_over(this: &Wiring, submission: JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = onChange)]
    fn on_change(this: &Wiring, answers: JsValue);
    #[wasm_bindgen(method, js_name = loadDraft)]
    fn load_draft(this: &Wiring, key: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = saveDraft)]
    fn save_draft(this: &Wiring, key: &str, draft: Option<&str>);

    type JsEndpoint;
    #[wasm_bindgen(method, getter)]
    fn url(this: &JsEndpoint) -> String;
    #[wasm_bindgen(method, getter, js_name = headersJson)]
    fn headers_json(this: &JsEndpoint) -> String;
    #[wasm_bindgen(method, getter, js_name = withCookies)]
    fn with_cookies(this: &JsEndpoint) -> bool;

    type Delivery;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Delivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Delivery) -> u16;
    #[wasm_bindgen(method, getter)]
    fn seconds(this: &Delivery) -> u16;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Delivery) -> String;
}

impl Wiring {
    pub fn mode(&self) -> Option<Mode> {
        Mode::from_word(&self.mode_word()?)
    }
}

pub fn setup(request: Request, wiring: Wiring) -> Setup {
    let (for_channel, for_changes) = (wiring.clone(), wiring.clone());
    let posted = Rc::default();
    let channel: Channel =
        Rc::new(move |_, payload| Box::pin(send(for_channel.clone(), payload, Rc::clone(&posted))));
    Setup {
        request,
        mode: wiring.mode(),
        owns_page: wiring.owns_page(),
        token: wiring.token(),
        tier: if wiring.in_chat() { Tier::Apps } else { Tier::Url },
        channel: Some(channel),
        draft_scope: wiring.draft_scope(),
        on_change: Some(Box::new(move |answers: Vec<Answer>| for_changes.on_change(to_js(&answers)))),
        draft_store: Some(Rc::new(wiring)),
    }
}

/// The server hears first, so that the page never acts on answers that were then refused.
/// `posted` is what it has taken, which a retry for the page's sake does not post again.
async fn send(wiring: Wiring, payload: Value, posted: Rc<RefCell<Value>>) -> Receipt {
    if let Some(endpoint) = wiring.endpoint().filter(|_| *posted.borrow() != payload) {
        let receipt = deliver(endpoint.into(), payload.to_string()).await;
        if receipt != Receipt::Accepted {
            return receipt;
        }
        posted.replace(payload.clone());
    }
    let Ok(delivery) = JsFuture::from(wiring.hand_over(to_js(&payload))).await else {
        return Receipt::NoWayBack;
    };
    let delivery: Delivery = delivery.unchecked_into();
    match delivery.kind().as_str() {
        "accepted" => Receipt::Accepted,
        "reply" => Receipt::from_http(delivery.status(), &delivery.text()),
        "failed" => Receipt::Failed(Text::FailedReason.with("reason", delivery.text())),
        "timeout" => Receipt::Failed(Text::FailedTimeout.with("seconds", delivery.seconds())),
        _ => Receipt::NoWayBack,
    }
}

impl From<JsEndpoint> for Endpoint {
    fn from(endpoint: JsEndpoint) -> Self {
        let headers = parse(&endpoint.headers_json()).unwrap_or_default();
        let headers = headers.as_object().into_iter().flatten();
        Self {
            url: endpoint.url(),
            headers: headers
                .filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned())))
                .collect(),
            with_cookies: endpoint.with_cookies(),
        }
    }
}

impl DraftStore for Wiring {
    fn load(&self, key: &str) -> Option<String> {
        self.load_draft(key)
    }

    fn save(&self, key: &str, draft: Option<&str>) {
        self.save_draft(key, draft);
    }
}
