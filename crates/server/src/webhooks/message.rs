//! A webhook's body and signature, as Standard Webhooks specifies them.

use askpanel_core::round::RoundStatus;
use askpanel_system::Failure;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ring::hmac;
use serde_json::json;
use ureq::http::{self, Request};

use crate::api::JsonObject;
use crate::http::origin_of;
use crate::store::{PendingWebhook, now_ms, rfc_3339};

const SECRET_BYTES: std::ops::RangeInclusive<usize> = 24..=64;

/// Where webhooks go, and the keys that sign them.
pub struct Webhook {
    url: String,
    keys: Vec<hmac::Key>,
}

impl Webhook {
    /// `secrets` has one secret, or during a rotation several with spaces between them.
    pub fn new(url: String, secrets: &str) -> Result<Self, Failure> {
        origin_of(&url).ok_or(Failure::Usage("--webhook needs an http or https URL"))?;
        let key = |secret: &str| {
            let bytes = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(secret)).ok()?;
            SECRET_BYTES.contains(&bytes.len()).then(|| hmac::Key::new(hmac::HMAC_SHA256, &bytes))
        };
        let keys =
            secrets.split_whitespace().map(key).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty());
        let keys = keys.ok_or(Failure::Usage(
            "--webhook needs ASKPANEL_WEBHOOK_SECRET, with 24 to 64 bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)",
        ))?;
        Ok(Self { url, keys })
    }

    pub(super) fn request(&self, event: &PendingWebhook) -> http::Result<Request<String>> {
        let outcome =
            if let RoundStatus::Closed(_) = event.status { event.status } else { RoundStatus::Answered };
        let envelope = json!({ "type": format!("round.{}", outcome.as_str()), "timestamp": rfc_3339(event.happened_at) });
        let (body, sent_at) =
            (JsonObject::from(envelope).with_text("data", Some(&event.data)).into_text(), now_ms() / 1000);
        let signed = format!("{}.{sent_at}.{body}", event.id);
        let sign = |key| format!("v1,{}", BASE64_STANDARD.encode(hmac::sign(key, signed.as_bytes())));
        Request::post(&self.url)
            .header("content-type", "application/json")
            .header("user-agent", concat!("askpanel/", env!("CARGO_PKG_VERSION")))
            .header("webhook-id", &event.id)
            .header("webhook-timestamp", sent_at)
            .header("webhook-signature", Vec::from_iter(self.keys.iter().map(sign)).join(" "))
            .body(body)
    }
}
