//! Who waits for which round in this process.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, watch};

use super::key::Key;

/// A browser opens six connections to a server, and a submit must never wait for one of them.
const MOST_WAITING_PANELS: usize = 3;
/// A panel is still open between two of its questions.
const BETWEEN_QUESTIONS: Duration = Duration::from_secs(4);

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

/// The panels that ask how their rounds stand.
#[derive(Default)]
pub(super) struct Watchers(watch::Sender<Watching>);

#[derive(Default)]
struct Watching {
    count: usize,
    last_left: Option<Instant>,
    has_told_end: bool,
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
        watching.count > 0 || watching.last_left.is_some_and(|time| time.elapsed() < BETWEEN_QUESTIONS)
    }

    /// For a process with one round.
    pub(super) async fn until_told(&self) {
        if self.is_any_open() {
            let _ = self.0.subscribe().wait_for(|watching| watching.has_told_end).await;
        }
    }
}

impl Watcher<'_> {
    pub(super) fn may_wait(&self) -> bool {
        self.place < MOST_WAITING_PANELS
    }

    pub(super) fn leave(self, has_told_end: bool) {
        self.all.0.send_modify(|watching| {
            (watching.last_left, watching.has_told_end) =
                (Some(Instant::now()), watching.has_told_end || has_told_end);
        });
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        self.all.0.send_modify(|watching| watching.count -= 1);
    }
}
