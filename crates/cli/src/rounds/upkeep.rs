//! What goes on beside the rounds for as long as the runtime lives.

use std::time::Duration;

use tokio::time::sleep;

use super::store::Store;
use super::{Key, Rounds, files, now_ms};
use crate::output;

const PURGE_EVERY: Duration = Duration::from_secs(60);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) async fn purge(rounds: Rounds) {
    loop {
        if let Err(refusal) = rounds.in_store(|store| store.purge(now_ms())).await {
            output::message(&format!("warning: could not purge: {}", refusal.errors.concat()));
        }
        let presence = rounds.presence.clone();
        let tidy = move || {
            files::purge(now_ms());
            presence.remove_dead_askers();
        };
        let _ = tokio::task::spawn_blocking(tidy).await;
        sleep(rounds.ttl.clamp(Duration::from_secs(1), PURGE_EVERY)).await;
    }
}

/// While anybody waits, it looks whether another process has written, and only then at the rounds.
pub(super) async fn follow_other_processes(rounds: Rounds) {
    let mut seen = None;
    loop {
        rounds.waiters.until_any().await;
        sleep(LOOK_EVERY).await;
        let version = rounds.in_store(Store::version).await.ok();
        if std::mem::replace(&mut seen, version) == version {
            continue;
        }
        let mut keys = rounds.waiters.awaited();
        let ended = rounds.in_store(move |store| {
            keys.retain(|key: &Key| !matches!(store.open_until(&key.0, now_ms()), Ok(Some(_))));
            Ok(keys)
        });
        ended.await.into_iter().flatten().for_each(|key| rounds.waiters.wake(key));
    }
}
