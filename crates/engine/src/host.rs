//! A host that is written in JavaScript. `Host` in `www/host.ts` describes it.

use std::sync::Arc;

use askpanel::host::{Host, HostFuture, Submission};
use askpanel::panel::RoundOptions;
use askpanel_core::json::parse;
use askpanel_core::round::{Delivery, RoundSnapshot, read_refusal};
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Answer, AskSet, Mode};
use js_sys::{Function, JSON, Object, Promise, Reflect};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::to_js::to_js;

#[wasm_bindgen]
extern "C" {
    /// Whatever shows a panel and takes its answers.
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
    #[wasm_bindgen(method, getter, js_name = canDeliver)]
    fn can_deliver(this: &JsHost) -> bool;
    #[wasm_bindgen(method, getter, js_name = isStreaming)]
    fn is_streaming(this: &JsHost) -> bool;
    #[wasm_bindgen(method, getter, js_name = canLeave)]
    fn can_leave(this: &JsHost) -> bool;
    #[wasm_bindgen(method)]
    fn deliver(this: &JsHost, submission: JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = handOver)]
    fn hand_over(this: &JsHost, submission: JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = waitToPoll)]
    fn wait_to_poll(this: &JsHost) -> Promise;
    #[wasm_bindgen(method, js_name = fetchSnapshot)]
    fn fetch_snapshot(this: &JsHost, may_hold: bool) -> Promise;
    #[wasm_bindgen(method, js_name = saveEntries)]
    fn save_entries(this: &JsHost, entries: &str) -> Promise;
    #[wasm_bindgen(method, js_name = handBack)]
    fn hand_back(this: &JsHost) -> Promise;
    #[wasm_bindgen(method, getter, js_name = onChange)]
    fn on_change(this: &JsHost) -> Option<Function>;
    #[wasm_bindgen(method, js_name = onAnsweredElsewhere)]
    fn on_answered_elsewhere(this: &JsHost, submission: JsValue);
    #[wasm_bindgen(method, js_name = onLeave)]
    fn on_leave(this: &JsHost);
    #[wasm_bindgen(method, js_name = onGone)]
    fn on_gone(this: &JsHost);
    #[wasm_bindgen(method, js_name = loadDraft)]
    fn load_draft(this: &JsHost, key: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = saveDraft)]
    fn save_draft(this: &JsHost, key: &str, draft: Option<&str>) -> bool;

    #[wasm_bindgen(typescript_type = "object")]
    pub type JsDelivery;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn json(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn cause(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter)]
    fn detail(this: &JsDelivery) -> String;
    #[wasm_bindgen(method, getter, js_name = mayYetArrive)]
    fn may_yet_arrive(this: &JsDelivery) -> Option<bool>;
}

impl JsHost {
    /// What it decides about its round.
    pub fn options(&self) -> RoundOptions {
        RoundOptions {
            token: self.token(),
            mode: self.mode().as_deref().and_then(Mode::from_word),
            draft_scope: self.draft_scope(),
            can_leave: self.can_leave(),
            is_in_chat: self.in_chat(),
            owns_page: self.owns_page(),
            is_streaming: self.is_streaming(),
            ..RoundOptions::default()
        }
    }
}

/// The object, with its text as `json`. That is not enumerable, and has digits that JavaScript's numbers may lose.
fn payload(json: &str) -> JsValue {
    let (payload, property) = (JSON::parse(json).unwrap_or_default(), Object::new());
    let _ = Reflect::set(&property, &"value".into(), &json.into());
    let _ = Reflect::define_property(payload.unchecked_ref::<Object>(), &"json".into(), &property);
    payload
}

/// A [`JsHost`] as a round's [`Host`]. Dropping it tells JavaScript that the panel is gone.
pub struct ScriptHost(pub JsHost);

fn settled<T>(promise: Promise, read: impl FnOnce(JsValue) -> T + 'static) -> HostFuture<T> {
    Box::pin(async move { read(JsFuture::from(promise).await.unwrap_or_default()) })
}

fn delivery(promise: Promise, set: Arc<AskSet>) -> HostFuture<Delivery> {
    settled(promise, move |value| {
        if value.is_object() {
            value.unchecked_into::<JsDelivery>().read(&set)
        } else {
            Delivery::Undeliverable
        }
    })
}

pub fn snapshot_in(json: &str) -> Option<RoundSnapshot> {
    RoundSnapshot::read(&parse(json).ok()?)
}

fn snapshot(promise: Promise) -> HostFuture<Option<RoundSnapshot>> {
    settled(promise, |json| snapshot_in(&json.as_string()?))
}

impl Host for ScriptHost {
    fn deliver(&self, submission: Submission) -> HostFuture<Delivery> {
        delivery(self.0.deliver(payload(&submission.json)), submission.set)
    }

    fn hand_over(&self, submission: Submission) -> HostFuture<Delivery> {
        delivery(self.0.hand_over(payload(&submission.json)), submission.set)
    }

    fn can_deliver(&self) -> bool {
        self.0.can_deliver()
    }

    fn wait_to_poll(&self) -> HostFuture<bool> {
        settled(self.0.wait_to_poll(), |may_ask| may_ask.is_truthy())
    }

    fn fetch_snapshot(&self, may_hold: bool) -> HostFuture<Option<RoundSnapshot>> {
        snapshot(self.0.fetch_snapshot(may_hold))
    }

    fn save_entries(&self, entries: &Value) -> HostFuture<Option<u64>> {
        settled(self.0.save_entries(&entries.to_string()), |revision| Some(revision.as_f64()? as u64))
    }

    fn hand_back(&self) -> HostFuture<Option<RoundSnapshot>> {
        snapshot(self.0.hand_back())
    }

    fn answered_elsewhere(&self, submission: Submission) {
        self.0.on_answered_elsewhere(payload(&submission.json));
    }

    fn leave(&self) {
        self.0.on_leave();
    }

    fn load_draft(&self, key: &str) -> Option<String> {
        self.0.load_draft(key)
    }

    fn save_draft(&self, key: &str, draft: Option<&str>) -> bool {
        self.0.save_draft(key, draft)
    }

    fn changed(&self, answers_so_far: &dyn Fn() -> Vec<Answer>) {
        if let Some(on_change) = self.0.on_change() {
            let _ = on_change.call1(&JsValue::NULL, &to_js(&answers_so_far()));
        }
    }
}

impl Drop for ScriptHost {
    fn drop(&mut self) {
        self.0.on_gone();
    }
}

impl JsDelivery {
    fn read(&self, set: &AskSet) -> Delivery {
        let json = || parse(&self.json()).unwrap_or_default();
        match self.kind().as_str() {
            "accepted" => Delivery::Accepted,
            "refused" => Delivery::Refused(read_refusal(&json(), set)),
            "closed" => Delivery::Closed(self.in_words()),
            "failed" => Delivery::Failed(self.in_words()),
            "unconfirmed" if self.may_yet_arrive() == Some(true) => Delivery::MayYetArrive(self.in_words()),
            "unconfirmed" => Delivery::Unconfirmed(self.in_words()),
            _ => Delivery::Undeliverable,
        }
    }

    fn in_words(&self) -> Message {
        match self.cause().as_str() {
            "used" => Text::ClosedUsed.into(),
            "expired" => Text::ClosedExpired.into(),
            "network" => Text::FailedNetwork.into(),
            "web-page" => Text::FailedWebPage.into(),
            "redirect" => Text::FailedRedirect.into(),
            "timeout" => Text::FailedTimeout.with("seconds", self.detail()),
            "status" => Text::FailedStatus.with("status", self.detail()),
            "reason" => Text::FailedReason.with("reason", self.detail()),
            _ => Text::ClosedUnknown.into(),
        }
    }
}
