//! Tracks who is waiting in this process: callers for a round to change, and panels that poll.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, watch};

use crate::store::SecretHash;

/// A browser opens at most six connections to a server, and one must stay free for a submit.
const MAX_WAITING_PANELS: usize = 3;
/// A panel counts as open for this long after its last poll.
const BETWEEN_POLLS: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(super) struct Waiters {
    by_round: Mutex<HashMap<SecretHash, watch::Sender<()>>>,
    joined: Notify,
}

impl Waiters {
    fn all(&self) -> MutexGuard<'_, HashMap<SecretHash, watch::Sender<()>>> {
        self.by_round.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Subscribes to the changes of a round, until the receiver is dropped.
    pub(super) fn join(&self, key: SecretHash) -> watch::Receiver<()> {
        let changes = self.all().entry(key).or_default().subscribe();
        self.joined.notify_one();
        changes
    }

    pub(super) fn wake(&self, key: SecretHash) {
        self.all().get(&key).into_iter().for_each(|changes| changes.send_replace(()));
    }

    /// Returns the rounds that somebody is waiting for.
    pub(super) fn awaited(&self) -> Vec<SecretHash> {
        let mut all = self.all();
        all.retain(|_, changes| !changes.is_closed());
        all.keys().copied().collect()
    }

    pub(super) async fn wait_for_any_waiter(&self) {
        while self.awaited().is_empty() {
            self.joined.notified().await;
        }
    }
}

/// The panels that are polling for the state of their rounds.
#[derive(Default)]
pub(super) struct Watchers(watch::Sender<WatcherState>);

#[derive(Default)]
struct WatcherState {
    count: usize,
    last_left: Option<Instant>,
    has_seen_end: bool,
}

pub(super) struct Watcher<'a> {
    all: &'a Watchers,
    place: usize,
}

impl Watchers {
    pub(super) fn join(&self) -> Watcher<'_> {
        let mut place = 0;
        self.0.send_modify(|watching| (place, watching.count) = (watching.count, watching.count + 1));
        Watcher { all: self, place }
    }

    pub(super) fn is_any_open(&self) -> bool {
        let watching = self.0.borrow();
        watching.count > 0 || watching.last_left.is_some_and(|time| time.elapsed() < BETWEEN_POLLS)
    }

    /// Resolves once a panel has been told that its round ended, or at once if none is open. It assumes that
    /// the process has one round.
    pub(super) async fn wait_until_end_seen(&self) {
        if self.is_any_open() {
            let _ = self.0.subscribe().wait_for(|watching| watching.has_seen_end).await;
        }
    }
}

impl Watcher<'_> {
    pub(super) fn may_wait(&self) -> bool {
        self.place < MAX_WAITING_PANELS
    }

    pub(super) fn leave(self, has_seen_end: bool) {
        self.all.0.send_modify(|watching| {
            (watching.last_left, watching.has_seen_end) =
                (Some(Instant::now()), watching.has_seen_end || has_seen_end);
        });
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        self.all.0.send_modify(|watching| watching.count -= 1);
    }
}
