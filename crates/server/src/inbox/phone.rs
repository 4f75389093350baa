//! Notifies the person's phone of what has waited while nobody looked at the inbox, and clears that once it has ended.

use std::collections::HashSet;
use std::fs::{self, File};
use std::time::Duration;

use askpanel_core::round::RowKind;
use askpanel_system::output;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::ntfy::{Client, Topic};
use super::{Inbox, MAX_NOTICES_AT_ONCE, PAGE_GRACE, notify};
use crate::rounds::InboxItem;
use crate::store::{InboxSecrets, NTFY_LOCK, PHONE_LOCK, milliseconds, now_ms};

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
const RETRY_DELAY: Duration = Duration::from_secs(20);
/// Someone at their terminal takes longer over an agent's last words than over a dialog.
const TURN_PATIENCE: u32 = 6;

/// Beside the locks, it has the ids of the rows whose notifications stand, so that they outlast a restart.
const TOLD_FILE: &str = "notified-1";
/// Beside the locks, it says why the last notification was not taken.
pub const NTFY_FAILURE_FILE: &str = "ntfy-failure";

/// How an inbox notifies a phone.
pub struct PhoneOptions {
    /// Where notifications are published.
    pub topic: Topic,
    /// The access token, if the server wants one.
    pub token: Option<String>,
    /// How long a round waits before the phone is told.
    pub after: Duration,
    /// Whether a notification has the command, or an agent's last words.
    pub has_details: bool,
}

pub struct Phone {
    inbox: Inbox,
    client: Client,
    after: Duration,
    has_details: bool,
    /// The rows of which it has been told.
    told: HashSet<String>,
}

impl Phone {
    pub fn new(inbox: Inbox, PhoneOptions { topic, token, after, has_details }: PhoneOptions) -> Self {
        let told = inbox.rounds.store.locks.file(TOLD_FILE).and_then(fs::read_to_string).unwrap_or_default();
        let told = told.lines().map(str::to_owned).collect();
        Self { inbox, client: Client::new(topic, token), after, has_details, told }
    }

    /// Runs for ever. While a device is paired and notifications get through, it holds the lock that says so.
    pub async fn run(mut self, secrets: InboxSecrets) {
        let (mut lock, mut last_in_view, mut has_failed) = (None::<File>, None::<Instant>, false);
        let _running = self.inbox.rounds.store.locks.hold(NTFY_LOCK);
        self.write(NTFY_FAILURE_FILE, "");
        // Until the store has been read, every round would seem to have ended.
        let _ = self.inbox.list.subscribe().wait_for(|(tag, _)| !tag.is_empty()).await;
        loop {
            let is_reachable =
                !has_failed && secrets.devices().await.is_ok_and(|devices| !devices.is_empty());
            lock = is_reachable
                .then(|| lock.or_else(|| self.inbox.rounds.store.locks.hold(PHONE_LOCK).ok()))
                .flatten();
            sleep(if has_failed { RETRY_DELAY } else { CHECK_INTERVAL }).await;
            last_in_view =
                if self.inbox.in_view.receiver_count() > 0 { Some(Instant::now()) } else { last_in_view };
            self.clear_ended().await;
            let is_in_view = last_in_view.is_some_and(|time| time.elapsed() < PAGE_GRACE);
            let outcome = if is_in_view { Ok(()) } else { self.tell_of_waiting().await };
            if let Err(reason) = &outcome {
                output::message(&format!("warning: the server of --ntfy took no notification: {reason}"));
            }
            if std::mem::replace(&mut has_failed, outcome.is_err()) || has_failed {
                self.write(NTFY_FAILURE_FILE, &outcome.err().unwrap_or_default());
            }
        }
    }

    /// Notifications work without these files, so a failure is let pass.
    fn write(&self, name: &str, text: &str) {
        let _ = self.inbox.rounds.store.locks.file(name).and_then(|file| fs::write(file, text));
    }

    fn keep_told(&self) {
        self.write(TOLD_FILE, &String::from_iter(self.told.iter().map(|id| format!("{id}\n"))));
    }

    async fn clear_ended(&mut self) {
        let open: HashSet<String> = match self.told.is_empty() {
            true => return,
            false => self
                .inbox
                .items
                .borrow()
                .iter()
                .filter(|item| item.is_open)
                .map(|item| item.id.clone())
                .collect(),
        };
        for id in Vec::from_iter(self.told.extract_if(|id| !open.contains(id))) {
            // A server older than 2.16 cannot clear one, and that does no harm.
            let _ = self.client.clear(&id).await;
            self.keep_told();
        }
    }

    async fn tell_of_waiting(&mut self) -> Result<(), String> {
        let is_due = |item: &&InboxItem| {
            let after = self.after * if item.kind == RowKind::TurnEnded { TURN_PATIENCE } else { 1 };
            let has_waited = now_ms() - item.since.unwrap_or(0) >= milliseconds(after);
            item.is_open && !item.is_orphaned && has_waited && !self.told.contains(&item.id)
        };
        let due = Vec::from_iter([false, true].into_iter().flat_map(|is_pause| {
            let items = self.inbox.items.borrow();
            let alike = || items.iter().filter(|item| item.kind.is_pause() == is_pause);
            // More would only flood the phone. The others are told of as these end.
            let room = MAX_NOTICES_AT_ONCE
                .saturating_sub(alike().filter(|item| self.told.contains(&item.id)).count());
            Vec::from_iter(
                alike().filter(is_due).take(room).map(|item| (item.id.clone(), self.notification(item))),
            )
        }));
        for (id, notification) in due {
            self.client.publish(&id, notification).await?;
            self.told.insert(id);
            self.keep_told();
        }
        Ok(())
    }

    fn notification(&self, item: &InboxItem) -> Value {
        json!({
            "title": notify::heading(item),
            "message": notify::body(item, self.has_details),
            "click": self.inbox.link_to(item),
            "priority": if item.kind == RowKind::TurnEnded { 3 } else { 4 },
        })
    }
}
