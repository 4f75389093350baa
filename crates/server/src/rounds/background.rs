//! The background tasks that run for as long as the async runtime does.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askpanel_system::output;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::temp_files;
use super::waiters::Waiters;
use crate::store::{ProcessLocks, SecretHash, SharedStore, Store, now_ms};

const PURGE_INTERVAL: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(super) async fn purge(store: SharedStore, locks: ProcessLocks, ttl: Duration) {
    loop {
        if let Err(error) = store.run(|store| store.purge(now_ms())).await {
            output::message(&format!("warning: could not purge: {}", error.errors.concat()));
        }
        let locks = locks.clone();
        let tidy = move || {
            temp_files::purge(now_ms());
            locks.remove_dead_locks();
        };
        let _ = tokio::task::spawn_blocking(tidy).await;
        sleep(ttl.clamp(Duration::from_secs(1), PURGE_INTERVAL)).await;
    }
}

/// Wakes this process's waiters when another process changes their rounds. It polls only while somebody waits.
pub(super) async fn poll_other_processes(
    store: SharedStore,
    waiters: Arc<Waiters>,
    rings: watch::Sender<()>,
) {
    let mut rung = rings.subscribe();
    let (mut seen, mut revisions) = (None, HashMap::new());
    loop {
        waiters.wait_for_any_waiter().await;
        let _ = timeout(POLL_INTERVAL, rung.changed()).await;
        let version = store.run(Store::version).await.ok();
        if std::mem::replace(&mut seen, version) == version {
            continue;
        }
        let keys = waiters.awaited();
        let look = move |store: &Store| {
            let revision = |key: &SecretHash| {
                (*key, store.record(*key, now_ms()).ok().flatten().map(|record| record.revision))
            };
            Ok(keys.iter().map(revision).collect::<HashMap<_, _>>())
        };
        let earlier = std::mem::replace(&mut revisions, store.run(look).await.unwrap_or_default());
        let changed = revisions.iter().filter(|(key, revision)| earlier.get(key) != Some(revision));
        changed.for_each(|(key, _)| waiters.wake(*key));
    }
}
