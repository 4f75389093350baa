//! Makes the links to rounds and to the inbox, which end in a secret.
//!
//! Anyone on the machine can read a command line. So the browser is started with a one-time link, which
//! redirects to the real one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::launcher;
use crate::store::{INBOX_LOCK, INBOX_PAGE_LOCK, ProcessLocks, SecretHash, new_secret};

/// Where a round can be found.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// In a new tab.
    Tab,
    /// In an inbox that the person watches, or that notifies their phone.
    AttendedInbox,
    /// In an inbox that runs. Nothing tells the person of the round.
    UnattendedInbox,
}

#[derive(Clone)]
pub struct Links {
    /// The part of a link before its secret.
    start: Arc<str>,
    /// The real secret for each one-time secret. It becomes `None` once the link is used.
    one_time: Arc<Mutex<HashMap<SecretHash, Option<String>>>>,
}

impl Links {
    pub fn to_panels(base_url: &str) -> Self {
        Self { start: format!("{base_url}/r/").into(), one_time: Arc::default() }
    }

    pub fn to_inbox(base_url: &str) -> Self {
        Self { start: format!("{base_url}/inbox/").into(), one_time: Arc::default() }
    }

    pub fn to(&self, secret: &str) -> String {
        format!("{}{secret}", self.start)
    }

    fn one_time(&self) -> MutexGuard<'_, HashMap<SecretHash, Option<String>>> {
        self.one_time.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Uses up a one-time secret. Returns `None` if it is not one, `Some(None)` if it was used before, and
    /// otherwise the real secret.
    pub fn redeem(&self, secret: &str) -> Option<Option<String>> {
        self.one_time().get_mut(&secret.into()).map(Option::take)
    }

    /// Opens a new tab. The error says why none opened.
    pub async fn open(&self, secret: &str) -> Result<(), String> {
        let one_time = new_secret().map_err(|error| error.to_string())?;
        self.one_time().insert((&one_time).into(), Some(secret.to_owned()));
        launcher::open(&self.to(&one_time)).await.inspect_err(|_| drop(self.redeem(&one_time)))
    }

    /// Shows a round in an open inbox page, or else in a new tab.
    pub async fn show_round(&self, locks: &ProcessLocks, answer_key: &str) -> Result<Place, String> {
        if locks.is_held(INBOX_PAGE_LOCK) {
            return Ok(Place::AttendedInbox);
        }
        match self.open(answer_key).await {
            Ok(()) => Ok(Place::Tab),
            Err(_) if locks.is_inbox_attended() => Ok(Place::AttendedInbox),
            Err(_) if locks.is_held(INBOX_LOCK) => Ok(Place::UnattendedInbox),
            Err(reason) => Err(reason),
        }
    }
}
