//! What other commands do with the inbox of a store, which may or may not be running.

use std::fs;
use std::path::{Path, PathBuf};

use crate::inbox::{NTFY_FAILURE_FILE, PAIRED_LINK_FILE};
use crate::store::{INBOX_LOCK, INBOX_PAGE_LOCK, NTFY_LOCK, PHONE_LOCK, Pauses, ProcessLocks, StoreLocation};
use askpanel_core::round::RowKind;
use askpanel_git::attribution;
use askpanel_system::Failure;

/// The inbox of a store, as another process sees it. It never opens the store, and so is quick.
pub struct LocalInbox(pub(super) ProcessLocks);

impl LocalInbox {
    /// `store` is a SQLite file. `None` is the default file in the state folder.
    pub fn of(store: Option<PathBuf>) -> Result<Self, Failure> {
        Ok(Self(ProcessLocks::next_to(StoreLocation::file_named(store)?.as_deref())))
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

    /// Returns its link for paired devices, if it runs.
    pub(super) fn paired_link(&self) -> Option<String> {
        self.0.file(PAIRED_LINK_FILE).and_then(fs::read_to_string).ok().filter(|_| self.is_running())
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
