//! Tracks who is waiting in this process: callers for a round to change, and panels that poll.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, watch};

use crate::store::SecretHash;

/// A browser opens at most six connections to a server, and one must stay free for a submit.
const MAX_WAITING_PANELS_OF_A_BROWSER: usize = 3;
/// A panel counts as open for this long after its last poll.
const BETWEEN_POLLS: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(super) struct Waiters {
    by_round: Mutex<HashMap<SecretHash, Awaited>>,
    joined: Notify,
}

#[derive(Default)]
struct Awaited {
    changes: watch::Sender<()>,
    /// The oldest revision that one of its waiters has gone to sleep on.
    seen: Option<i64>,
}

impl Awaited {
    fn wake(&mut self) {
        self.seen = None;
        self.changes.send_replace(());
    }
}

impl Waiters {
    fn all(&self) -> MutexGuard<'_, HashMap<SecretHash, Awaited>> {
        self.by_round.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Subscribes to the changes of a round, until the receiver is dropped.
    pub(super) fn join(&self, key: SecretHash) -> watch::Receiver<()> {
        let changes = self.all().entry(key).or_default().changes.subscribe();
        self.joined.notify_one();
        changes
    }

    pub(super) fn note_seen(&self, key: SecretHash, revision: i64) {
        if let Some(Awaited { seen, .. }) = self.all().get_mut(&key) {
            *seen = Some(seen.map_or(revision, |earlier| earlier.min(revision)));
        }
    }

    pub(super) fn wake(&self, key: SecretHash) {
        self.all().get_mut(&key).into_iter().for_each(Awaited::wake);
    }

    /// `revision` is `None` for a round that has gone.
    pub(super) fn wake_if_behind(&self, key: SecretHash, revision: Option<i64>) {
        let mut all = self.all();
        all.get_mut(&key)
            .filter(|round| revision.is_none() || round.seen != revision)
            .into_iter()
            .for_each(Awaited::wake);
    }

    /// Returns the rounds that somebody is waiting for.
    pub(super) fn awaited(&self) -> Vec<SecretHash> {
        let mut all = self.all();
        all.retain(|_, round| !round.changes.is_closed());
        all.keys().copied().collect()
    }

    /// Returns how many rounds are awaited.
    pub(super) async fn wait_for_any_waiter(&self) -> usize {
        loop {
            match self.awaited().len() {
                0 => self.joined.notified().await,
                count => return count,
            }
        }
    }
}

/// The panels that are polling for the state of their rounds.
#[derive(Default)]
pub(super) struct Watchers(watch::Sender<WatcherState>);

#[derive(Default)]
struct WatcherState {
    /// How many are polling now, in each browser that has any.
    counts: HashMap<u64, usize>,
    last_left: Option<Instant>,
    has_seen_end: bool,
}

pub(super) struct Watcher<'a> {
    all: &'a Watchers,
    browser: u64,
    place: usize,
}

impl Watchers {
    pub(super) fn join(&self, browser: u64) -> Watcher<'_> {
        let mut place = 0;
        self.0.send_modify(|watching| {
            let count = watching.counts.entry(browser).or_default();
            (place, *count) = (*count, *count + 1);
        });
        Watcher { all: self, browser, place }
    }

    pub(super) fn is_any_open(&self) -> bool {
        let watching = self.0.borrow();
        !watching.counts.is_empty() || watching.last_left.is_some_and(|time| time.elapsed() < BETWEEN_POLLS)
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
        self.place < MAX_WAITING_PANELS_OF_A_BROWSER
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
        self.all.0.send_modify(|watching| {
            if let Some(count @ 2..) = watching.counts.remove(&self.browser) {
                watching.counts.insert(self.browser, count - 1);
            }
        });
    }
}
