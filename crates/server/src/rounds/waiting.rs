//! Long polling: an asker waits for the answers, and a panel waits for any change.

use std::time::Duration;

use askpanel_core::round::{RoundSnapshot, RoundStatus};
use serde_json::Value;
use tokio::time::{self, Instant};

use super::credential::Credential;
use super::open::unknown_round;
use super::round::Round;
use super::service::{MAX_WAIT, Rounds};
use crate::api::ApiError;
use crate::store::{RoundRecord, SecretHash, Store, StoreResult, now_ms};

/// The asker's lock must be polled, because nothing signals that a process has died.
const ASKER_POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Which changes a panel wants to be told about.
#[derive(Clone, Default)]
pub struct WatchQuery {
    /// The last revision that the panel has seen. Without one, it waits for the round to end.
    pub after: Option<i64>,
    /// The name of the panel's browser, if it wants the entries that other browsers have saved.
    pub writer: Option<String>,
}

impl WatchQuery {
    /// Asks for every entry, as a page needs them when it is first served.
    pub fn with_all_entries() -> Self {
        Self { after: None, writer: Some(String::new()) }
    }

    fn entries(&self, store: &Store, key: SecretHash) -> StoreResult<Value> {
        self.writer
            .as_ref()
            .map_or(Ok(Value::Null), |writer| store.entries_after(key, self.after.unwrap_or(-1), writer))
    }

    fn has_changed(&self, store: &Store, key: SecretHash, record: &RoundRecord) -> StoreResult<bool> {
        Ok(match self.after {
            _ if record.status.is_final() => true,
            None => record.status != RoundStatus::Open,
            Some(seen) => {
                record.status_revision > seen
                    || (record.revision > seen && !self.entries(store, key)?.is_null())
            }
        })
    }
}

impl Rounds {
    /// Returns the round once it is answered, or as it is after `timeout`.
    pub async fn wait(&self, key: impl Into<SecretHash>, timeout: Duration) -> Result<Round, ApiError> {
        let key = key.into();
        self.wait_for_change(key, &WatchQuery::default(), timeout).await?;
        self.get(key).await
    }

    pub(super) async fn wait_for_change(
        &self,
        key: SecretHash,
        watch: &WatchQuery,
        timeout: Duration,
    ) -> Result<(), ApiError> {
        let (deadline, mut changes) = (Instant::now() + timeout, self.waiters.join(key));
        while Instant::now() < deadline {
            let watch = watch.clone();
            let look = move |store: &Store| match store.record(key, now_ms())? {
                Some(record) if !watch.has_changed(store, key, &record)? && record.expires_at > now_ms() => {
                    Ok(Some(record))
                }
                _ => Ok(None),
            };
            let Some(record) = self.store.run(look).await? else { break };
            let until_expiry = Duration::from_millis(record.expires_at.abs_diff(now_ms()));
            let max_sleep = record.asker.map_or(until_expiry, |_| until_expiry.min(ASKER_POLL_INTERVAL));
            let _ = time::timeout(
                deadline.saturating_duration_since(Instant::now()).min(max_sleep),
                changes.changed(),
            )
            .await;
        }
        Ok(())
    }

    /// Waits for a change, and returns the state for a panel. It does not wait if too many panels are waiting already.
    pub async fn watch(
        &self,
        credential: Credential,
        watch: WatchQuery,
        timeout: Duration,
    ) -> Result<RoundSnapshot, ApiError> {
        self.authorized_record(credential).await?;
        let watcher = self.watchers.join();
        self.wait_for_change(
            credential.key,
            &watch,
            if watcher.may_wait() { timeout.min(MAX_WAIT) } else { Duration::ZERO },
        )
        .await?;
        let snapshot = self.state_for_panel(credential.key, watch).await?;
        watcher.leave(snapshot.status.is_final());
        Ok(snapshot)
    }

    pub async fn state_for_panel(
        &self,
        key: SecretHash,
        watch: WatchQuery,
    ) -> Result<RoundSnapshot, ApiError> {
        let read = move |store: &Store| {
            let Some(record) = store.record(key, now_ms())? else { return Ok(None) };
            let has_answers = !matches!(record.status, RoundStatus::Open | RoundStatus::Closed(_));
            let answers =
                if has_answers && record.expires_at > now_ms() { store.answers(key)? } else { None };
            // Entries are left out where they would only be an older copy of the panel's own answers.
            let shows_entries = !has_answers || record.status == RoundStatus::Answered;
            let json = |text: Option<String>| {
                text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
            };
            Ok(Some(RoundSnapshot {
                status: record.status,
                revision: record.revision.unsigned_abs(),
                answers: json(answers),
                expects_receipt: record.expects_receipt,
                receipt: json(record.receipt),
                reopened: record.reopened.unsigned_abs(),
                entries: if shows_entries { watch.entries(store, key)? } else { Value::Null },
                is_resumed: record.is_resumed,
                is_presumed: false,
            }))
        };
        self.store.run(move |store| store.in_snapshot(|| read(store))).await?.ok_or_else(unknown_round)
    }

    /// Waits until an open panel has been told how its round ended, or the time is up.
    pub async fn wait_for_panel_to_see_end(&self, wait_time: Duration) {
        let _ = time::timeout(wait_time, self.watchers.wait_until_end_seen()).await;
    }

    pub fn is_watched(&self) -> bool {
        self.watchers.is_any_open()
    }
}
