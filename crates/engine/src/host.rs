//! A host that is written in JavaScript. `Host` in `www/host.ts` describes it.

use std::cell::RefCell;
use std::rc::Rc;

use askpanel::internal::{Delivering, Endpoint, Host, RoundOptions, Submission, deliver};
use askpanel_core::internal::{Delivery, Text, parse, read_refusal};
use askpanel_core::{Answer, AskSet, Mode};
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::to_js::to_js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type JsHost;
    #[wasm_bindgen(method, getter)]
    fn token(this: &JsHost) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn mode(this: &JsHost) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = draftScope)]
    fn draft_scope(this: &JsHost) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = inChat)]
    fn in_chat(this: &JsHost) -> bool;
    #[wasm_bindgen(method, getter, js_name = ownsPage)]
    fn owns_page(this: &JsHost) -> bool;
    #[wasm_bindgen(method)]
    fn endpoint(this: &JsHost) -> Option<JsEndpoint>;
    #[wasm_bindgen(method)]
    fn deliver(this: &JsHost, submission: JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = onChange)]
    fn on_change(this: &JsHost, answers: JsValue);
    #[wasm_bindgen(method, js_name = loadDraft)]
    fn load_draft(this: &JsHost, key: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = saveDraft)]
    fn save_draft(this: &JsHost, key: &str, draft: Option<&str>);

    type JsEndpoint;
    #[wasm_bindgen(method, getter)]
    fn url(this: &JsEndpoint) -> String;
    #[wasm_bindgen(method, getter, js_name = headersJson)]
    fn headers_json(this: &JsEndpoint) -> String;
    #[wasm_bindgen(method, getter, js_name = withCookies)]
    fn with_cookies(this: &JsEndpoint) -> bool;

    type JsDelivery;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter, js_name = errorsJson)]
    fn errors_json(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn cause(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn reason(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn seconds(this: &JsDelivery) -> u16;
}

#[derive(Clone)]
pub struct ScriptHost {
    script: JsHost,
    /// What the server has taken, which a retry for the page's sake does not post again.
    posted: Rc<RefCell<Value>>,
}

impl ScriptHost {
    pub fn new(script: JsHost) -> Self {
        Self { script, posted: Rc::default() }
    }

    pub fn options(&self) -> RoundOptions {
        RoundOptions {
            token: self.script.token(),
            mode: self.script.mode().as_deref().and_then(Mode::from_word),
            draft_scope: self.script.draft_scope(),
            is_in_chat: self.script.in_chat(),
            owns_page: self.script.owns_page(),
        }
    }

    /// The server hears first, so that the page never acts on answers that were then refused.
    async fn send(self, submission: Submission) -> Delivery {
        if let Some(endpoint) = self.script.endpoint().filter(|_| *self.posted.borrow() != submission.json) {
            let delivery = deliver(&endpoint.into(), &submission).await;
            if delivery != Delivery::Accepted {
                return delivery;
            }
            self.posted.replace(submission.json.clone());
        }
        match JsFuture::from(self.script.deliver(to_js(&submission.json))).await {
            Ok(delivery) => delivery.unchecked_into::<JsDelivery>().read(&submission.set),
            Err(_) => Delivery::NoWayBack,
        }
    }
}

impl Host for ScriptHost {
    fn deliver(&self, submission: Submission) -> Delivering {
        Box::pin(self.clone().send(submission))
    }

    fn load_draft(&self, key: &str) -> Option<String> {
        self.script.load_draft(key)
    }

    fn save_draft(&self, key: &str, draft: Option<&str>) {
        self.script.save_draft(key, draft);
    }

    fn changed(&self, answers_so_far: &dyn Fn() -> Vec<Answer>) {
        self.script.on_change(to_js(&answers_so_far()));
    }
}

impl JsDelivery {
    fn read(&self, set: &AskSet) -> Delivery {
        match self.kind().as_str() {
            "accepted" => Delivery::Accepted,
            "refused" => {
                Delivery::Refused(read_refusal(&parse(&self.errors_json()).unwrap_or_default(), set))
            }
            "closed" => Delivery::Closed(match self.cause().as_str() {
                "answered" => Text::ClosedUsed.into(),
                "expired" => Text::ClosedExpired.into(),
                _ => Text::ClosedUnknown.into(),
            }),
            "failed" => Delivery::Failed(Text::FailedReason.with("reason", self.reason())),
            "timeout" => Delivery::Failed(Text::FailedTimeout.with("seconds", self.seconds())),
            _ => Delivery::NoWayBack,
        }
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
