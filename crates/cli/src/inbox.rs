//! Following a store for the inbox: the list that its pages wait on, and word of new rounds.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use askpanel_core::Source;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use crate::output;
use crate::rounds::presence::{INBOX, INBOX_PAGE};
use crate::rounds::{Listed, MAX_WAIT, Rounds};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Expiry and a dead asker leave no trace in the store.
const LIST_AT_LEAST_EVERY: Duration = Duration::from_secs(3);
/// A page is still open between two of its requests.
const PAGE_GRACE: Duration = Duration::from_secs(1);
const MOST_NOTICES_AT_ONCE: usize = 5;

#[derive(Clone)]
pub struct Inbox {
    pub rounds: Rounds,
    /// A hash of the list, and the list. Each page that waits has a receiver.
    list: watch::Sender<(String, String)>,
}

impl Inbox {
    pub fn new(rounds: Rounds) -> Self {
        Self { rounds, list: watch::Sender::default() }
    }

    /// `{tag, rounds}`, once the tag is another or after a while. If the store fails, `rounds` is the reason.
    pub async fn list_after(&self, seen: &str) -> String {
        let mut list = self.list.subscribe();
        let _ = timeout(MAX_WAIT, list.wait_for(|(tag, _)| tag != seen && !tag.is_empty())).await;
        let (tag, rounds) = &*list.borrow();
        format!(r#"{{"tag":"{tag}","rounds":{rounds}}}"#)
    }

    /// Runs for as long as the inbox does.
    pub async fn follow(self, notify: Option<OsString>) {
        let (mut running, mut shown, mut last_asked) = (None::<File>, None::<File>, None::<Instant>);
        let (mut version, mut listed_at, mut known) = (None, Instant::now(), None::<HashSet<String>>);
        loop {
            last_asked = if self.list.receiver_count() > 0 { Some(Instant::now()) } else { last_asked };
            let is_shown = last_asked.is_some_and(|time| time.elapsed() < PAGE_GRACE);
            // The folder of the locks may have been deleted with the store.
            if listed_at.elapsed() > LIST_AT_LEAST_EVERY && !self.rounds.presence.is_held(INBOX) {
                (running, shown) = (None, None);
            }
            running = running.or_else(|| self.rounds.presence.hold(INBOX).ok());
            shown = is_shown.then(|| shown.or_else(|| self.rounds.presence.hold(INBOX_PAGE).ok())).flatten();

            let now = self.rounds.version().await.ok();
            if now != version || listed_at.elapsed() > LIST_AT_LEAST_EVERY {
                (version, listed_at) = (now, Instant::now());
                let overview = self.rounds.overview().await;
                self.publish(
                    &overview
                        .as_ref()
                        .map_or_else(|refusal| json!(refusal.errors.concat()), |rounds| json!(rounds)),
                );
                let rounds = overview.unwrap_or_default();
                let open = || rounds.iter().filter(|round| round.is_open);
                if let Some((program, known)) =
                    notify.as_ref().zip(known.replace(open().map(|round| round.id.clone()).collect()))
                {
                    open()
                        .filter(|round| !known.contains(&round.id))
                        .take(MOST_NOTICES_AT_ONCE)
                        .for_each(|round| tell(program, round));
                }
            }
            sleep(LOOK_EVERY).await;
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

/// Neither argument starts with a request's text, so that none can be taken for an option.
fn tell(program: &OsStr, round: &Listed) {
    let heading = Source::read(&round.source)
        .map_or("askpanel".to_owned(), |source| format!("askpanel: {}", source.line()));
    let mut command = Command::new(program);
    command.args([heading, format!("“{}”", round.title)].map(|text| text.replace(char::is_control, " ")));
    thread::spawn(move || match command.stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => {}
        Ok(status) => output::message(&format!("warning: the program of --notify failed ({status})")),
        Err(error) => output::message(&format!("warning: the program of --notify did not start: {error}")),
    });
}
