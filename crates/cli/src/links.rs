//! The links that end in a person's secret.
//!
//! Anyone on the machine can read a command line. So a browser is started on a link that works once, and leads to theirs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::browser;
use crate::rounds::presence::{INBOX, INBOX_PAGE, Presence};
use crate::rounds::{Key, new_secret};

#[derive(Clone)]
pub struct Links {
    /// All of a link but its secret.
    start: Arc<str>,
    /// What each link that works once leads to, until it is used.
    once: Arc<Mutex<HashMap<Key, Option<String>>>>,
}

impl Links {
    pub fn to_panels(base_url: &str) -> Self {
        Self { start: format!("{base_url}/r/").into(), once: Arc::default() }
    }

    pub fn to_inbox(base_url: &str) -> Self {
        Self { start: format!("{base_url}/inbox/").into(), once: Arc::default() }
    }

    pub fn to(&self, secret: &str) -> String {
        format!("{}{secret}", self.start)
    }

    fn once(&self) -> MutexGuard<'_, HashMap<Key, Option<String>>> {
        self.once.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` unless this is from a link that works once. Then the secret that it stands for, the first time.
    pub fn redeem(&self, secret: &str) -> Option<Option<String>> {
        self.once().get_mut(&secret.into()).map(Option::take)
    }

    /// Opens a new tab. The error says why none opened.
    pub async fn open(&self, secret: &str) -> Result<(), String> {
        let once = new_secret().map_err(|error| error.to_string())?;
        self.once().insert((&once).into(), Some(secret.to_owned()));
        browser::open(&self.to(&once)).await.inspect_err(|_| drop(self.redeem(&once)))
    }

    /// Puts a round before the person: in an inbox that they have open, or else in a new tab.
    pub async fn reach(&self, presence: &Presence, answer_key: &str) -> Result<(), String> {
        if presence.is_held(INBOX_PAGE) {
            return Ok(());
        }
        self.open(answer_key)
            .await
            .or_else(|reason| if presence.is_held(INBOX) { Ok(()) } else { Err(reason) })
    }
}
