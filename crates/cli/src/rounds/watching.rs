//! Waiting for a round: an asker for its answers, and a panel for any news.

use std::time::Duration;

use askpanel_core::internal::{RoundStatus, Standing};
use serde_json::Value;
use tokio::time::{self, Instant};

use super::clock::now_ms;
use super::key::{Key, Pass};
use super::opening::unknown_round;
use super::round::Round;
use super::service::{MAX_WAIT, Rounds};
use super::store::{Head, Store};
use crate::refusal::Refusal;

/// A process that dies tells nobody.
const LOOK_FOR_ASKER_EVERY: Duration = Duration::from_millis(500);

/// What a panel knows already.
#[derive(Clone, Default)]
pub struct Watch {
    /// The revision that it has seen. Without one, it waits for the round to end.
    pub after: Option<i64>,
    /// Names its browser, if it wants the entries of others.
    pub writer: Option<String>,
}

impl Watch {
    /// For a page that is about to be served.
    pub fn for_everything() -> Self {
        Self { after: None, writer: Some(String::new()) }
    }

    fn entries(&self, store: &Store, key: Key) -> rusqlite::Result<Value> {
        self.writer
            .as_ref()
            .map_or(Ok(Value::Null), |writer| store.entries_after(key, self.after.unwrap_or(-1), writer))
    }

    fn has_news(&self, store: &Store, key: Key, head: &Head) -> rusqlite::Result<bool> {
        Ok(match self.after {
            _ if head.status.is_final() => true,
            None => head.status != RoundStatus::Open,
            Some(seen) => {
                head.status_revision > seen || (head.revision > seen && !self.entries(store, key)?.is_null())
            }
        })
    }
}

impl Rounds {
    /// The round once it is answered, or as it is after `timeout`.
    pub async fn wait(&self, key: impl Into<Key>, timeout: Duration) -> Result<Round, Refusal> {
        let key = key.into();
        self.until_news(key, &Watch::default(), timeout).await?;
        self.get(key).await
    }

    async fn until_news(&self, key: Key, watch: &Watch, timeout: Duration) -> Result<(), Refusal> {
        let (deadline, mut news) = (Instant::now() + timeout, self.waiters.join(key));
        while Instant::now() < deadline {
            let watch = watch.clone();
            let look = move |store: &Store| match store.head(key, now_ms())? {
                Some(head) if !watch.has_news(store, key, &head)? && head.expires_at > now_ms() => {
                    Ok(Some(head))
                }
                _ => Ok(None),
            };
            let Some(head) = self.store.run(look).await? else { break };
            let until_expiry = Duration::from_millis(head.expires_at.abs_diff(now_ms()));
            let most = head.asker.map_or(until_expiry, |_| until_expiry.min(LOOK_FOR_ASKER_EVERY));
            let _ =
                time::timeout(deadline.saturating_duration_since(Instant::now()).min(most), news.changed())
                    .await;
        }
        Ok(())
    }

    /// For a panel. It waits only while few other panels do.
    pub async fn watch(&self, pass: Pass, watch: Watch, timeout: Duration) -> Result<Standing, Refusal> {
        self.head_to_answer(pass).await?;
        let watcher = self.watchers.join();
        self.until_news(
            pass.key,
            &watch,
            if watcher.may_wait() { timeout.min(MAX_WAIT) } else { Duration::ZERO },
        )
        .await?;
        let standing = self.standing(pass.key, watch).await?;
        watcher.leave(standing.status.is_final());
        Ok(standing)
    }

    pub async fn standing(&self, key: Key, watch: Watch) -> Result<Standing, Refusal> {
        let read = move |store: &Store| {
            let Some(head) = store.head(key, now_ms())? else { return Ok(None) };
            let has_answers = !matches!(head.status, RoundStatus::Open | RoundStatus::Closed(_));
            let answers = if has_answers && head.expires_at > now_ms() { store.answers(key)? } else { None };
            // Beside a panel's own answers, entries would only be an older state of them.
            let shows_entries = !has_answers || head.status == RoundStatus::Answered;
            let json = |text: Option<String>| {
                text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
            };
            Ok(Some(Standing {
                status: head.status,
                revision: head.revision.unsigned_abs(),
                answers: json(answers),
                expects_receipt: head.expects_receipt,
                receipt: json(head.receipt),
                reopened: head.reopened.unsigned_abs(),
                entries: if shows_entries { watch.entries(store, key)? } else { Value::Null },
                is_resumed: head.is_resumed,
                is_presumed: false,
            }))
        };
        self.store.run(move |store| store.at_once(|| read(store))).await?.ok_or_else(unknown_round)
    }

    /// Gives a panel that is open some time to hear how its round has ended.
    pub async fn until_panel_knows(&self, patience: Duration) {
        let _ = time::timeout(patience, self.watchers.until_told()).await;
    }

    pub fn is_watched(&self) -> bool {
        self.watchers.is_any_open()
    }
}
