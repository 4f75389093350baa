//! Keeps the inbox's list of rounds up to date with the store, and announces new rounds.

mod notify;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use crate::rounds::{MAX_WAIT, Rounds};
use crate::store::{INBOX_LOCK, INBOX_PAGE_LOCK};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The list is also rebuilt this often, because an expiry or a dead asker writes nothing to the store.
const REFRESH_INTERVAL: Duration = Duration::from_secs(3);
/// A page counts as open for this long after its last request.
const PAGE_GRACE: Duration = Duration::from_secs(1);
const MAX_NOTICES_AT_ONCE: usize = 5;

#[derive(Clone)]
pub struct Inbox {
    pub rounds: Rounds,
    /// A hash of the list, and the list as JSON. Each waiting page holds a receiver.
    list: watch::Sender<(String, String)>,
}

impl Inbox {
    pub fn new(rounds: Rounds) -> Self {
        Self { rounds, list: watch::Sender::default() }
    }

    /// Returns `{tag, rounds}` once the tag differs from `seen`, or after a timeout. If the store has failed,
    /// `rounds` is the error's text.
    pub async fn list_after(&self, seen: &str) -> String {
        let mut list = self.list.subscribe();
        let _ = timeout(MAX_WAIT, list.wait_for(|(tag, _)| tag != seen && !tag.is_empty())).await;
        let (tag, rounds) = &*list.borrow();
        format!(r#"{{"tag":"{tag}","rounds":{rounds}}}"#)
    }

    /// Polls the store for ever. It also holds the locks that tell other processes about the inbox.
    pub async fn poll_store(self, notify: Option<OsString>) {
        let (mut running, mut shown, mut last_asked) = (None::<File>, None::<File>, None::<Instant>);
        let (mut version, mut listed_at, mut known) = (None, Instant::now(), None::<HashSet<String>>);
        loop {
            last_asked = if self.list.receiver_count() > 0 { Some(Instant::now()) } else { last_asked };
            let is_shown = last_asked.is_some_and(|time| time.elapsed() < PAGE_GRACE);
            // The folder of the locks may have been deleted with the store.
            if listed_at.elapsed() > REFRESH_INTERVAL && !self.rounds.locks.is_held(INBOX_LOCK) {
                (running, shown) = (None, None);
            }
            running = running.or_else(|| self.rounds.locks.hold(INBOX_LOCK).ok());
            shown =
                is_shown.then(|| shown.or_else(|| self.rounds.locks.hold(INBOX_PAGE_LOCK).ok())).flatten();

            let now = self.rounds.version().await.ok();
            if now != version || listed_at.elapsed() > REFRESH_INTERVAL {
                (version, listed_at) = (now, Instant::now());
                let inbox_items = self.rounds.inbox_items().await;
                self.publish(
                    &inbox_items
                        .as_ref()
                        .map_or_else(|error| json!(error.errors.concat()), |rounds| json!(rounds)),
                );
                let rounds = inbox_items.unwrap_or_default();
                let open = || rounds.iter().filter(|round| round.is_open);
                if let Some((program, known)) =
                    notify.as_ref().zip(known.replace(open().map(|round| round.id.clone()).collect()))
                {
                    open()
                        .filter(|round| !known.contains(&round.id))
                        .take(MAX_NOTICES_AT_ONCE)
                        .for_each(|round| notify::run_program(program, round));
                }
            }
            sleep(POLL_INTERVAL).await;
        }
    }

    fn publish(&self, rounds: &Value) {
        let rounds = rounds.to_string();
        let tag = format!("{:x}", Sha256::digest(&rounds));
        if self.list.borrow().0 != tag {
            self.list.send_replace((tag, rounds));
        }
    }
}
