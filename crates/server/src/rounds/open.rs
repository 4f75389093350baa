//! Opening a round, and looking one up.

use askpanel_core::Source;
use askpanel_core::round::RoundStatus;
use askpanel_dialects::{Dialect, Request};
use axum::http::StatusCode;

use super::listing::Listing;
use super::options::{RoundOptions, RoundSecrets};
use super::record::Record;
use super::round::{Round, Submission};
use super::service::{DEFAULT_MAX_OPEN, Rounds};
use crate::api::ApiError;
use crate::store::{Insertion, NewRound, SecretHash, now_ms};

pub(super) fn unknown_round() -> ApiError {
    ApiError::new(StatusCode::NOT_FOUND, "no round has this token; check that it is whole, or ask again")
}

impl Rounds {
    pub async fn open(
        &self,
        request: &Request,
        options: impl Into<RoundOptions>,
    ) -> Result<RoundSecrets, ApiError> {
        let secrets = RoundSecrets::random().map_err(ApiError::internal)?;
        let options = options.into();
        let ends_with_command = options.ends_with_command;
        let (round, secrets) = self.new_row(request, options, secrets);
        self.insert(&round).await?;
        if ends_with_command {
            self.store.set_fallback(round);
        }
        Ok(secrets)
    }

    pub(super) fn new_row(
        &self,
        request: &Request,
        options: RoundOptions,
        secrets: RoundSecrets,
    ) -> (NewRound, RoundSecrets) {
        let (round, secrets) = options.into_row(request, secrets, self.asker.as_deref(), self.ttl);
        let has_webhook = self.hosting.is_some_and(|hosting| hosting.has_webhook);
        (NewRound { is_hosted: self.hosting.is_some(), has_webhook, ..round }, secrets)
    }

    /// Returns false if another round has its retry key.
    pub(super) async fn insert(&self, round: &NewRound) -> Result<bool, ApiError> {
        let max_open = self.hosting.map_or(DEFAULT_MAX_OPEN, |hosting| hosting.max_open);
        match self.store.insert(round, max_open.into()).await? {
            Insertion::Added => Ok(true),
            Insertion::Repeated => Ok(false),
            Insertion::TooManyOpen => {
                let reason = format!(
                    "the limit of {max_open} open rounds is reached; wait for some to be answered or to expire"
                );
                Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason))
            }
        }
    }

    /// Returns a round that is open or answered. A closed round is an error.
    pub async fn get(&self, key: impl Into<SecretHash>) -> Result<Round, ApiError> {
        self.get_even_if_closed(key.into()).await?.error_if_closed()
    }

    /// Also returns a closed round, for as long as it has entries to show.
    pub(super) async fn get_even_if_closed(&self, key: SecretHash) -> Result<Round, ApiError> {
        let (record, content) = self.store.round(key, now_ms()).await?.ok_or_else(unknown_round)?;
        let content = match record.status {
            RoundStatus::Closed(closure) => {
                content.filter(|content| content.has_entries).ok_or_else(|| ApiError::closed(closure))?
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
            record: Record::of(&record),
            has_webhook: record.has_webhook,
            status: record.status,
            title: listing.title,
            opened_at: listing.opened_at.unwrap_or_default(),
            is_background: listing.is_background,
            is_orphaned: listing.asker.is_some_and(|asker| !self.store.locks.is_held(&asker)),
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
