//! Keeps the inbox's list up to date with the store, and announces what is new.

mod notify;
mod ntfy;
mod phone;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

pub use self::ntfy::Topic;
pub use self::phone::{NTFY_FAILURE_FILE, Phone, PhoneOptions};
use crate::api::ApiError;
use crate::rounds::{InboxItem, MAX_WAIT, Rounds};
use crate::store::{INBOX_LOCK, INBOX_PAGE_LOCK};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The list is also rebuilt this often, because an expiry or a dead asker writes nothing to the store.
const REFRESH_INTERVAL: Duration = Duration::from_secs(3);
/// A page counts as open, or as in view, for this long after its last request.
const PAGE_GRACE: Duration = Duration::from_secs(1);
const MAX_NOTICES_AT_ONCE: usize = 5;

#[derive(Clone)]
pub struct Inbox {
    pub rounds: Rounds,
    /// The link that opens the inbox on a paired device. It has no secret.
    paired_link: Arc<str>,
    /// A hash of the list, and the list as JSON. Each waiting page holds a receiver.
    list: watch::Sender<(String, String)>,
    /// The rows themselves. Each waiting page that somebody looks at holds a receiver of `in_view`.
    items: watch::Sender<Vec<InboxItem>>,
    in_view: watch::Sender<()>,
}

impl Inbox {
    pub fn new(rounds: Rounds, paired_link: String) -> Self {
        let (list, items, in_view) = Default::default();
        Self { rounds, paired_link: paired_link.into(), list, items, in_view }
    }

    fn link_to(&self, item: &InboxItem) -> String {
        format!("{}#{}", self.paired_link, item.id)
    }

    /// Returns `{tag, rounds}` once the tag differs from `seen`, or after a timeout. If the store has failed,
    /// `rounds` is the error's text. `in_view` is for how long the page that asks counts as in view.
    pub async fn list_after(&self, seen: &str, in_view: Duration) -> String {
        let (mut list, viewer) =
            (self.list.subscribe(), (!in_view.is_zero()).then(|| self.in_view.subscribe()));
        let wait_time = viewer.as_ref().map_or(MAX_WAIT, |_| in_view.min(MAX_WAIT));
        let news = timeout(wait_time, list.wait_for(|(tag, _)| tag != seen && !tag.is_empty()));
        drop(self.rounds.stopping.run_until_cancelled(news).await);
        let (tag, rounds) = &*list.borrow();
        format!(r#"{{"tag":"{tag}","rounds":{}}}"#, if rounds.is_empty() { "[]" } else { rounds })
    }

    /// Tells the processes of other machines that an inbox runs, and where.
    pub async fn announce(&self) -> Result<(), ApiError> {
        if self.rounds.store.spans_machines {
            self.rounds.announce_inbox(&self.paired_link).await
        } else {
            Ok(())
        }
    }

    /// Polls the store for ever. It also holds the locks that tell other processes about the inbox.
    pub async fn poll_store(self, notify: Option<OsString>) {
        let (mut running, mut shown, mut last_asked) = (None::<File>, None::<File>, None::<Instant>);
        let (mut version, mut listed_at, mut known) = (None, Instant::now(), None::<HashSet<String>>);
        let (mut rings, mut has_rung, mut announced_at) =
            (self.rounds.rings.subscribe(), true, Instant::now());
        loop {
            if announced_at.elapsed() > REFRESH_INTERVAL {
                announced_at = Instant::now();
                let _ = self.announce().await;
            }
            last_asked = if self.list.receiver_count() > 0 { Some(Instant::now()) } else { last_asked };
            let is_shown = last_asked.is_some_and(|time| time.elapsed() < PAGE_GRACE);
            // The folder of the locks may have been deleted with the store.
            if listed_at.elapsed() > REFRESH_INTERVAL && !self.rounds.store.locks.is_held(INBOX_LOCK) {
                (running, shown) = (None, None);
            }
            running = running.or_else(|| self.hold_lock().ok());
            shown = is_shown
                .then(|| shown.or_else(|| self.rounds.store.locks.hold(INBOX_PAGE_LOCK).ok()))
                .flatten();

            let now = self.rounds.store.version().await.ok();
            if now != version || has_rung || listed_at.elapsed() > REFRESH_INTERVAL {
                (version, listed_at) = (now, Instant::now());
                let items = self.rounds.inbox_items().await;
                self.publish(
                    &items.as_ref().map_or_else(|error| json!(error.errors.concat()), |items| json!(items)),
                );
                let items = items.unwrap_or_default();
                let open = || items.iter().filter(|item| item.is_open);
                if let Some((program, known)) =
                    notify.as_ref().zip(known.replace(open().map(|item| item.id.clone()).collect()))
                {
                    let new = open().filter(|item| !known.contains(&item.id)).take(MAX_NOTICES_AT_ONCE);
                    new.for_each(|item| notify::run_program(program, item, &self.link_to(item)));
                }
                self.items.send_replace(items);
                // On a busy store, listing takes at most half of the time.
                sleep(listed_at.elapsed().min(REFRESH_INTERVAL)).await;
            }
            has_rung = timeout(POLL_INTERVAL, rings.changed()).await.is_ok();
        }
    }

    /// Takes the lock of a running inbox, and leaves word for `askpanel pair` of where it is.
    fn hold_lock(&self) -> std::io::Result<File> {
        let lock = self.rounds.store.locks.hold(INBOX_LOCK)?;
        std::fs::write(self.rounds.store.locks.file(PAIRED_LINK_FILE)?, &*self.paired_link).map(|()| lock)
    }

    fn publish(&self, rounds: &Value) {
        let rounds = rounds.to_string();
        let tag = format!("{:x}", Sha256::digest(&rounds));
        if self.list.borrow().0 != tag {
            self.list.send_replace((tag, rounds));
        }
    }
}

/// Beside the locks, it has the running inbox's link for paired devices.
pub const PAIRED_LINK_FILE: &str = "inbox-link";
