//! Opening a round, and looking one up.

use askpanel_core::Source;
use askpanel_core::internal::{Dialect, Request, RoundStatus};
use axum::http::StatusCode;

use super::clock::now_ms;
use super::key::Key;
use super::listing::Listing;
use super::round::{Round, Submission};
use super::service::Rounds;
use super::terms::{Opened, Terms};
use crate::refusal::Refusal;

const MAX_OPEN_ROUNDS: i64 = 10_000;

pub(super) fn unknown_round() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "no round has this token; check that it is whole, or ask again")
}

impl Rounds {
    pub async fn open(&self, request: &Request, terms: impl Into<Terms>) -> Result<Opened, Refusal> {
        let terms: Terms = terms.into();
        let is_of_command = terms.is_of_command;
        let (round, opened) =
            terms.into_row(request, self.asker.as_deref(), self.ttl).map_err(Refusal::internal)?;
        let spare = is_of_command.then(|| round.clone());
        if !self.store.run(move |store| store.insert(&round, MAX_OPEN_ROUNDS)).await? {
            let reason = format!(
                "the limit of {MAX_OPEN_ROUNDS} open rounds is reached; wait for some to be answered or to expire"
            );
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        spare.into_iter().for_each(|spare| self.store.keep_spare(spare));
        Ok(opened)
    }

    /// A round that is open, or has answers.
    pub async fn get(&self, key: impl Into<Key>) -> Result<Round, Refusal> {
        self.get_even_if_closed(key.into()).await?.unless_closed()
    }

    /// One that is closed can be had for as long as it has entries to show.
    pub(super) async fn get_even_if_closed(&self, key: Key) -> Result<Round, Refusal> {
        let read = move |store: &super::store::Store| {
            store.at_once(|| Ok((store.head(key, now_ms())?, store.content(key)?, store.has_entries(key)?)))
        };
        let (head, content, has_entries) = self.store.run(read).await?;
        let head = head.ok_or_else(unknown_round)?;
        let content = match head.status {
            RoundStatus::Closed(closure) => {
                content.filter(|_| has_entries).ok_or_else(|| Refusal::closed(closure))?
            }
            _ => content.filter(|_| head.expires_at > now_ms()).ok_or_else(|| {
                Refusal::new(
                    StatusCode::GONE,
                    "this round was answered and has since expired, so its answers are no longer kept",
                )
            })?,
        };
        let answers =
            content.answers.as_deref().map(serde_json::from_str).transpose().map_err(Refusal::internal)?;
        // Not through `parse`: written out again, a request may be a little over the size limit.
        let request = serde_json::from_str(&content.request).map_err(Refusal::internal)?;
        let listing = Listing::read(head.listing.as_deref());
        Ok(Round {
            status: head.status,
            purpose: listing.purpose,
            is_approval: listing.is_approval,
            widget_host: listing.widget_host,
            expects_receipt: head.expects_receipt,
            request: Request::from_value(request, Dialect::from_word(&content.dialect))
                .map_err(Refusal::internal)?
                .claimed_by(Source::read(&listing.claimed_source))
                .asked_by(Source::read(&listing.source)),
            expires_at: head.expires_at,
            interview: content
                .interview
                .as_deref()
                .map(serde_json::from_str)
                .transpose()
                .map_err(Refusal::internal)?,
            submission: answers.zip(head.via).map(|(answers, via)| Submission { answers, via }),
        })
    }
}
