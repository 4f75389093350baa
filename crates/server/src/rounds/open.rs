//! Opening a round, and looking one up.

use askpanel_core::Source;
use askpanel_core::round::RoundStatus;
use askpanel_dialects::{Dialect, Request};
use axum::http::StatusCode;

use super::listing::Listing;
use super::options::{RoundOptions, RoundSecrets};
use super::round::{Round, Submission};
use super::service::Rounds;
use crate::api::ApiError;
use crate::store::{SecretHash, Store, now_ms};

const MAX_OPEN_ROUNDS: i64 = 10_000;

pub(super) fn unknown_round() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "no round has this token; check that it is whole, or ask again")
}

impl Rounds {
    pub async fn open(
        &self,
        request: &Request,
        options: impl Into<RoundOptions>,
    ) -> Result<RoundSecrets, ApiError> {
        let options: RoundOptions = options.into();
        let ends_with_command = options.ends_with_command;
        let (round, opened) =
            options.into_row(request, self.asker.as_deref(), self.ttl).map_err(ApiError::internal)?;
        let fallback = ends_with_command.then(|| round.clone());
        if !self.store.run(move |store| store.insert(&round, MAX_OPEN_ROUNDS)).await? {
            let reason = format!(
                "the limit of {MAX_OPEN_ROUNDS} open rounds is reached; wait for some to be answered or to expire"
            );
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        fallback.into_iter().for_each(|fallback| self.store.set_fallback(fallback));
        self.locks.ring();
        Ok(opened)
    }

    /// Returns a round that is open or answered. A closed round is an error.
    pub async fn get(&self, key: impl Into<SecretHash>) -> Result<Round, ApiError> {
        self.get_even_if_closed(key.into()).await?.error_if_closed()
    }

    /// Also returns a closed round, for as long as it has entries to show.
    pub(super) async fn get_even_if_closed(&self, key: SecretHash) -> Result<Round, ApiError> {
        let read = move |store: &Store| {
            store.in_snapshot(|| {
                Ok((store.record(key, now_ms())?, store.content(key)?, store.has_entries(key)?))
            })
        };
        let (record, content, has_entries) = self.store.run(read).await?;
        let record = record.ok_or_else(unknown_round)?;
        let content = match record.status {
            RoundStatus::Closed(closure) => {
                content.filter(|_| has_entries).ok_or_else(|| ApiError::closed(closure))?
            }
            _ => content.filter(|_| record.expires_at > now_ms()).ok_or_else(|| {
                ApiError::new(
                    StatusCode::GONE,
                    "this round was answered and has since expired, so its answers are no longer kept",
                )
            })?,
        };
        let answers =
            content.answers.as_deref().map(serde_json::from_str).transpose().map_err(ApiError::internal)?;
        // This skips the core's size limit, because a request can be slightly larger once it is serialised again.
        let request = serde_json::from_str(&content.request).map_err(ApiError::internal)?;
        let listing = Listing::read(record.listing.as_deref());
        Ok(Round {
            status: record.status,
            title: listing.title,
            opened_at: listing.opened_at.unwrap_or_default(),
            is_background: listing.is_background,
            is_orphaned: listing.asker.is_some_and(|asker| !self.locks.is_held(&asker)),
            purpose: listing.purpose,
            is_approval: listing.is_approval,
            widget_host: listing.widget_host,
            history: listing.history,
            expects_receipt: record.expects_receipt,
            request: Request::from_value(request, Dialect::from_word(&content.dialect))
                .map_err(ApiError::internal)?
                .claimed_by(Source::read(&listing.claimed_source))
                .asked_by(Source::read(&listing.source)),
            expires_at: record.expires_at,
            interview: content
                .interview
                .as_deref()
                .map(serde_json::from_str)
                .transpose()
                .map_err(ApiError::internal)?,
            submission: answers.zip(record.via).map(|(answers, via)| Submission { answers, via }),
        })
    }
}
