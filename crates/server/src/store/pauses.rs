//! The agents that have paused: each has finished its turn, or waits in its own dialog.
//!
//! Format 1 is a folder with a [`Pause`] as JSON for each, named by the hash of the agent's session.

use std::io;

use askpanel_core::round::RowKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::clock::now_ms;
use super::json_folder::JsonFolder;
use super::process_locks::ProcessLocks;
use super::secret_hash::SecretHash;

/// An agent that is killed cannot take its pause back.
const LIFETIME_MS: i64 = 12 * 60 * 60 * 1000;
const MAX_WORDS_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
pub struct Pause {
    /// The word of a [`RowKind`].
    pub kind: String,
    pub source: Value,
    pub words: String,
    pub since: i64,
}

#[derive(Clone)]
pub struct Pauses {
    folder: JsonFolder,
    locks: ProcessLocks,
}

/// Each pause of a session has an id of its own.
fn id_of(session: SecretHash, pause: &Pause) -> String {
    SecretHash::from(&format!("{} {}", session.id(), pause.since)).id()
}

impl Pauses {
    pub fn next_to(locks: &ProcessLocks) -> io::Result<Self> {
        Ok(Self { folder: JsonFolder::named("pauses-1", locks)?, locks: locks.clone() })
    }

    pub fn begin(&self, session: &str, kind: RowKind, source: Value, words: &str) -> io::Result<()> {
        let words = match words.char_indices().find(|(at, _)| *at > MAX_WORDS_BYTES) {
            Some((end, _)) => format!("{}…", &words[..end]),
            None => words.to_owned(),
        };
        let pause = Pause { kind: kind.as_str().to_owned(), source, words, since: now_ms() };
        self.folder.write(session.into(), &pause).inspect(|()| self.locks.ring(&[]))
    }

    pub fn end(&self, session: impl Into<SecretHash>) {
        if self.folder.remove(session.into()).is_ok() {
            self.locks.ring(&[]);
        }
    }

    pub fn dismiss(&self, id: &str) {
        let named = self.folder.all().into_iter().filter(|(session, pause)| id_of(*session, pause) == id);
        named.for_each(|(session, _)| self.end(session));
    }

    /// Returns each with its id, and deletes those that are too old.
    pub fn all(&self) -> Vec<(String, Pause)> {
        let (old, fresh): (Vec<_>, Vec<_>) = self
            .folder
            .all::<Pause>()
            .into_iter()
            .partition(|(_, pause)| now_ms() - pause.since > LIFETIME_MS);
        old.into_iter().for_each(|(session, _)| self.end(session));
        fresh.into_iter().map(|(session, pause)| (id_of(session, &pause), pause)).collect()
    }
}
