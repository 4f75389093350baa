//! Opens a round once, however often its call is repeated with the same `Idempotency-Key`.
//!
//! A repeated call must get the same secrets, and the store has only their hashes. So they are derived from the call,
//! a random salt that is stored, and the API key, which is not.

use std::time::Duration;

use askpanel_dialects::Request;
use axum::http::StatusCode;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::hmac;
use sha2::{Digest, Sha256};

use super::options::{RoundOptions, RoundSecrets};
use super::service::Rounds;
use crate::api::ApiError;
use crate::store::{NewRound, Retry, SecretHash, new_secret, now_ms};

pub struct RepeatableCall<'a> {
    pub idempotency_key: &'a str,
    pub body: &'a [u8],
    /// The caller's own. It is empty if the server has none.
    pub api_key: &'a str,
    /// Every valid one, as the caller may have moved to another since its first call.
    pub api_keys: &'a [String],
}

impl RepeatableCall<'_> {
    fn secrets(&self, api_key: &str, salt: &str) -> RoundSecrets {
        let (key, body) = (hmac::Key::new(hmac::HMAC_SHA256, api_key.as_bytes()), Sha256::digest(self.body));
        let derive = |name| {
            let tag = hmac::sign(&key, format!("{name} {salt} {body:x} {}", self.idempotency_key).as_bytes());
            BASE64_URL_SAFE_NO_PAD.encode(&tag.as_ref()[..24])
        };
        RoundSecrets { token: derive("token"), answer_key: derive("answer key") }
    }
}

impl Rounds {
    /// Also returns the time that the round has left, if an earlier call has opened it.
    pub async fn open_once(
        &self,
        request: &Request,
        options: RoundOptions,
        call: RepeatableCall<'_>,
    ) -> Result<(RoundSecrets, Option<Duration>), ApiError> {
        let key = SecretHash::from(call.idempotency_key);

        loop {
            if let Some((round, salt)) = self.store.retried(key, now_ms()).await? {
                let api_keys = [call.api_key].into_iter().chain(call.api_keys.iter().map(String::as_str));
                let mut candidates = api_keys.map(|api_key| call.secrets(api_key, &salt));
                let secrets = candidates.find(|secrets| round.key == (&secrets.token).into()).ok_or_else(|| {
                    let reason = "this Idempotency-Key has opened a round with another body or an earlier API key; send that body again, or use a new key";
                    ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
                })?;
                let time_left = Duration::from_millis((round.expires_at - now_ms()).max(0).unsigned_abs());
                return Ok((secrets.for_round(options.purpose.is_approval_of(request)), Some(time_left)));
            }
            let salt = new_secret().map_err(ApiError::internal)?;
            let (round, secrets) = self.new_row(request, options.clone(), call.secrets(call.api_key, &salt));
            if self.insert(&NewRound { retry: Some(Retry { key, salt }), ..round }).await? {
                return Ok((secrets, None));
            }
        }
    }
}
