//! What goes on beside the rounds for as long as the runtime lives.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::clock::now_ms;
use super::files;
use super::key::Key;
use super::presence::Presence;
use super::shared_store::SharedStore;
use super::store::Store;
use super::waiters::Waiters;
use crate::output;

const PURGE_EVERY: Duration = Duration::from_secs(60);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) async fn purge(store: SharedStore, presence: Presence, ttl: Duration) {
    loop {
        if let Err(refusal) = store.run(|store| store.purge(now_ms())).await {
            output::message(&format!("warning: could not purge: {}", refusal.errors.concat()));
        }
        let presence = presence.clone();
        let tidy = move || {
            files::purge(now_ms());
            presence.remove_dead_askers();
        };
        let _ = tokio::task::spawn_blocking(tidy).await;
        sleep(ttl.clamp(Duration::from_secs(1), PURGE_EVERY)).await;
    }
}

/// While anybody waits, it looks whether another process has written, and only then at the rounds.
pub(super) async fn follow_other_processes(store: SharedStore, waiters: Arc<Waiters>) {
    let (mut seen, mut revisions) = (None, HashMap::new());
    loop {
        waiters.until_any().await;
        sleep(LOOK_EVERY).await;
        let version = store.run(Store::version).await.ok();
        if std::mem::replace(&mut seen, version) == version {
            continue;
        }
        let keys = waiters.awaited();
        let look = move |store: &Store| {
            let revision =
                |key: &Key| (*key, store.head(*key, now_ms()).ok().flatten().map(|head| head.revision));
            Ok(keys.iter().map(revision).collect::<HashMap<_, _>>())
        };
        let earlier = std::mem::replace(&mut revisions, store.run(look).await.unwrap_or_default());
        let changed = revisions.iter().filter(|(key, revision)| earlier.get(key) != Some(revision));
        changed.for_each(|(key, _)| waiters.wake(*key));
    }
}
