//! The background tasks that run for as long as the async runtime does.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::temp_files;
use super::waiters::Waiters;
use crate::store::{Store, now_ms};
use crate::telemetry;

const PURGE_INTERVAL: Duration = Duration::from_secs(60);
/// Polls are at least this far apart for each awaited round, so that they take a small share of the time.
const INTERVAL_FOR_EACH_ROUND: Duration = Duration::from_micros(200);

pub(super) async fn purge(store: Store, ttl: Duration) {
    loop {
        if let Err(error) = store.purge(now_ms()).await {
            telemetry::warn(&format!("could not purge: {}", error.errors.concat()));
        }
        let locks = store.locks.clone();
        let tidy = move || {
            temp_files::purge(now_ms());
            locks.remove_dead_locks();
        };
        let _ = tokio::task::spawn_blocking(tidy).await;
        sleep(ttl.clamp(Duration::from_secs(1), PURGE_INTERVAL)).await;
    }
}

/// Wakes this process's waiters if another process has changed their rounds, and word of that was lost.
/// It polls only while somebody waits.
pub(super) async fn poll_other_processes(store: Store, waiters: Arc<Waiters>) {
    let mut seen = None;
    loop {
        let count = waiters.wait_for_any_waiter().await;
        sleep(
            store
                .poll_interval()
                .max(INTERVAL_FOR_EACH_ROUND.saturating_mul(count.try_into().unwrap_or(u32::MAX))),
        )
        .await;
        let version = store.version().await.ok().flatten();
        if version.is_some() && seen == version {
            continue;
        }
        // While the store is out of reach, the waiters sleep on.
        let keys = waiters.awaited();
        let Ok(latest) = store.revisions(&keys).await else { continue };
        keys.into_iter().for_each(|key| waiters.wake_if_behind(key, latest.get(&key).copied()));
        seen = version;
    }
}
