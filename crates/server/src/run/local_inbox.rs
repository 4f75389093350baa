//! What other commands do with the inbox of a store, which may or may not be running.

use std::fs;
use std::path::{Path, PathBuf};

use askpanel_core::round::RowKind;
use askpanel_git::attribution;
use askpanel_system::Failure;
use chrono::{DateTime, Local};

use crate::inbox::{NTFY_FAILURE_FILE, PAIRED_LINK_FILE};
use crate::store::{
    INBOX_LOCK, INBOX_PAGE_LOCK, InboxSecrets, NTFY_LOCK, PHONE_LOCK, Pauses, ProcessLocks, store_path,
};

/// The inbox of a store, as another process sees it. It never opens the store, and so is quick.
pub struct LocalInbox(ProcessLocks);

impl LocalInbox {
    /// `store` is a SQLite file. `None` is the default file in the state folder.
    pub fn of(store: Option<PathBuf>) -> Result<Self, Failure> {
        Ok(Self(ProcessLocks::next_to(store_path(store)?.as_deref())))
    }

    /// Returns whether it runs.
    pub fn is_running(&self) -> bool {
        self.0.is_held(INBOX_LOCK)
    }

    /// Returns whether a browser has its page open.
    pub fn has_page(&self) -> bool {
        self.0.is_held(INBOX_PAGE_LOCK)
    }

    /// Returns whether it notifies a paired phone.
    pub fn has_phone(&self) -> bool {
        self.0.is_held(PHONE_LOCK)
    }

    /// Returns `None` if it runs without `--ntfy`, and else why its last notification was not taken, if it was not.
    pub fn ntfy_state(&self) -> Option<Result<(), String>> {
        let failure = self.0.file(NTFY_FAILURE_FILE).and_then(fs::read_to_string).unwrap_or_default();
        self.0.is_held(NTFY_LOCK).then_some(if failure.is_empty() { Ok(()) } else { Err(failure) })
    }

    fn secrets(&self) -> Result<InboxSecrets, Failure> {
        InboxSecrets::next_to(&self.0).map_err(Failure::io("find the inbox's devices"))
    }

    /// Returns the name of each paired device, and the local time at which it was paired.
    pub fn devices(&self) -> Result<Vec<(String, String)>, Failure> {
        let time = |since| {
            DateTime::from_timestamp_millis(since)
                .unwrap_or_default()
                .with_timezone(&Local)
                .format("%F %R")
                .to_string()
        };
        Ok(self.secrets()?.devices().into_iter().map(|device| (device.name, time(device.since))).collect())
    }

    /// Returns a link that pairs the first browser to open it, under this name.
    pub fn pairing_link(&self, name: String) -> Result<String, Failure> {
        let link =
            self.0.file(PAIRED_LINK_FILE).and_then(fs::read_to_string).ok().filter(|_| self.is_running());
        let link = link.ok_or(Failure::Other(
            "no inbox is running; start `askpanel inbox`, and run this again".to_owned(),
        ))?;
        let code = self
            .secrets()?
            .new_pairing_code(name)
            .map_err(Failure::io("keep the hash of the pairing code"))?;
        Ok(format!("{link}#pair={code}"))
    }

    /// Shuts a device out. Returns whether there was one of this name.
    pub fn revoke(&self, name: &str) -> Result<bool, Failure> {
        self.secrets()?.revoke(name).map_err(Failure::io("revoke the device"))
    }

    /// Lists an agent that has paused. Without an inbox to show them, its words are not kept.
    pub fn begin_pause(
        &self,
        session: &str,
        kind: RowKind,
        agent: &str,
        folder: &Path,
        words: &str,
    ) -> Result<(), Failure> {
        if !self.is_running() {
            return Ok(());
        }
        let source = attribution(Some(agent), folder).map(|source| source.to_value());
        let pauses = Pauses::next_to(&self.0);
        pauses
            .and_then(|pauses| pauses.begin(session, kind, source.into(), words))
            .map_err(Failure::io("tell the inbox"))
    }

    /// Takes that agent off the list.
    pub fn end_pause(&self, session: &str) {
        Pauses::next_to(&self.0).iter().for_each(|pauses| pauses.end(session));
    }
}
