//! What goes on beside the rounds for as long as the runtime lives.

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
        let askers = presence.clone();
        let purge = move |store: &Store| {
            // A hook that was killed could not erase its own.
            for (key, _) in store.edits()?.iter().filter(|(_, asker)| !askers.is_held(asker)) {
                store.withdraw(key, now_ms())?;
                store.expire_by(key, now_ms())?;
            }
            store.purge(now_ms())
        };
        if let Err(refusal) = store.run(purge).await {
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
    let mut seen = None;
    loop {
        waiters.until_any().await;
        sleep(LOOK_EVERY).await;
        let version = store.run(Store::version).await.ok();
        if std::mem::replace(&mut seen, version) == version {
            continue;
        }
        let mut keys = waiters.awaited();
        let ended = store.run(move |store| {
            keys.retain(|key: &Key| !matches!(store.open_until(&key.0, now_ms()), Ok(Some(_))));
            Ok(keys)
        });
        ended.await.into_iter().flatten().for_each(|key| waiters.wake(key));
    }
}
