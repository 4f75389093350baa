//! Who waits for which round in this process.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::{Notify, watch};

use super::key::Key;

#[derive(Default)]
pub(super) struct Waiters {
    by_round: Mutex<HashMap<Key, watch::Sender<()>>>,
    joined: Notify,
}

impl Waiters {
    fn all(&self) -> MutexGuard<'_, HashMap<Key, watch::Sender<()>>> {
        self.by_round.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A wait ends when this is dropped.
    pub(super) fn join(&self, key: Key) -> watch::Receiver<()> {
        let news = self.all().entry(key).or_default().subscribe();
        self.joined.notify_one();
        news
    }

    pub(super) fn wake(&self, key: Key) {
        self.all().get(&key).into_iter().for_each(|news| news.send_replace(()));
    }

    /// The rounds that somebody waits for.
    pub(super) fn awaited(&self) -> Vec<Key> {
        let mut all = self.all();
        all.retain(|_, news| !news.is_closed());
        all.keys().copied().collect()
    }

    pub(super) async fn until_any(&self) {
        while self.awaited().is_empty() {
            self.joined.notified().await;
        }
    }
}
