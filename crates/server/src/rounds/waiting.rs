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
use crate::store::{RoundRecord, SecretHash, Store, now_ms};

/// The asker's lock must be polled, because nothing signals that a process has died.
const ASKER_POLL_INTERVAL: Duration = Duration::from_millis(500);

/// How soon a wait looks again when the store is out of reach.
const RETRY_DELAY: Duration = Duration::from_secs(1);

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

    /// Returns for how long the round can be left alone unless it is changed, or `None` if there is news.
    async fn time_without_news(
        &self,
        Rounds { store, waiters, .. }: &Rounds,
        key: SecretHash,
    ) -> Result<Option<Duration>, ApiError> {
        let Some(record) = store.record(key, now_ms()).await? else { return Ok(None) };
        waiters.note_seen(key, record.revision);
        let until_expiry = u64::try_from(record.expires_at - now_ms())
            .ok()
            .filter(|time| *time > 0)
            .map(Duration::from_millis);
        let longest = if record.asker.is_some() { ASKER_POLL_INTERVAL } else { Duration::MAX };
        Ok(if self.has_changed(store, &record).await? {
            None
        } else {
            until_expiry.map(|time| time.min(longest))
        })
    }

    async fn has_changed(&self, store: &Store, record: &RoundRecord) -> Result<bool, ApiError> {
        Ok(match (self.after, &self.writer) {
            _ if record.status.is_final() => true,
            (None, _) => record.status != RoundStatus::Open,
            (Some(seen), _) if record.status_revision > seen => true,
            (Some(seen), Some(writer)) if record.revision > seen => {
                !store.entries_after(record.key, seen, writer).await?.is_null()
            }
            (Some(_), _) => false,
        })
    }
}

impl Rounds {
    /// Returns the round once it is answered, or as it is after `timeout`.
    pub async fn wait(&self, key: impl Into<SecretHash>, timeout: Duration) -> Result<Round, ApiError> {
        let key = key.into();
        self.wait_for_change(key, &WatchQuery::default(), timeout).await?;
        // Boxed, so that each of thousands of waiters does not hold room for it.
        Box::pin(self.get(key)).await
    }

    pub(super) async fn wait_for_change(
        &self,
        key: SecretHash,
        watch: &WatchQuery,
        timeout: Duration,
    ) -> Result<(), ApiError> {
        if timeout.is_zero() {
            return Ok(());
        }
        let (deadline, mut changes) = (Instant::now() + timeout, self.waiters.join(key));
        while Instant::now() < deadline && !self.stopping.is_cancelled() {
            let max_sleep = match Box::pin(watch.time_without_news(self, key)).await {
                Ok(Some(time)) => time,
                Ok(None) => break,
                // A database that restarts is back within seconds.
                Err(_) if self.store.spans_machines => RETRY_DELAY,
                Err(error) => return Err(error),
            };
            let sleep = deadline.saturating_duration_since(Instant::now()).min(max_sleep);
            self.stopping.run_until_cancelled(time::timeout(sleep, changes.changed())).await;
        }
        Ok(())
    }

    /// Waits for a change, and returns the state for a panel. It does not wait if too many panels of its browser are
    /// waiting already.
    pub async fn watch(
        &self,
        credential: Credential,
        watch: WatchQuery,
        browser: u64,
        timeout: Duration,
    ) -> Result<RoundSnapshot, ApiError> {
        self.authorized_record(credential).await?;
        let watcher = self.watchers.join(browser);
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
        let state =
            self.store.state(key, watch.after.unwrap_or(-1), watch.writer.as_deref(), now_ms()).await?;
        let (record, answers, entries) = state.ok_or_else(unknown_round)?;
        let has_answers = !matches!(record.status, RoundStatus::Open | RoundStatus::Closed(_));
        // Entries are left out where they would only be an older copy of the panel's own answers.
        let shows_entries = !has_answers || record.status == RoundStatus::Answered;
        let json =
            |text: Option<String>| text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        Ok(RoundSnapshot {
            status: record.status,
            revision: record.revision.unsigned_abs(),
            answers: json(answers.filter(|_| has_answers && record.expires_at > now_ms())),
            expects_receipt: record.expects_receipt,
            receipt: json(record.receipt),
            reopened: record.reopened.unsigned_abs(),
            entries: if shows_entries { entries } else { Value::Null },
            is_resumed: record.is_resumed,
            is_presumed: false,
        })
    }

    /// Waits until an open panel has been told how its round ended, or the time is up.
    pub async fn wait_for_panel_to_see_end(&self, wait_time: Duration) {
        let _ = time::timeout(wait_time, self.watchers.wait_until_end_seen()).await;
    }

    pub fn is_watched(&self) -> bool {
        self.watchers.is_any_open()
    }
}
