//! Which processes of a store are alive. Each holds a lock on a file, which the system lets go when it dies.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::state_folder;

/// Held while an inbox runs.
pub const INBOX: &str = "inbox";
/// Held while a browser shows it.
pub const INBOX_PAGE: &str = "inbox-page";
const ASKER: &str = "asker-";

/// A folder beside the store. A store in memory has none.
#[derive(Clone)]
pub struct Presence(Option<PathBuf>);

/// This process, as one that waits for its rounds.
pub struct Asker {
    pub(super) name: String,
    _lock: File,
}

impl Presence {
    pub(super) fn beside(store: Option<&Path>) -> Self {
        Self(store.map(|store| {
            let mut folder = fs::canonicalize(store).unwrap_or_else(|_| store.to_owned()).into_os_string();
            folder.push("-live");
            folder.into()
        }))
    }

    pub fn file(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.0.as_ref().ok_or_else(|| io::Error::other("the store is in memory"))?;
        state_folder::create_private(folder).map(|()| folder.join(name))
    }

    /// It is held until the file is dropped.
    pub fn hold(&self, name: &str) -> io::Result<File> {
        let file = File::create(self.file(name)?)?;
        file.try_lock()?;
        Ok(file)
    }

    pub fn is_held(&self, name: &str) -> bool {
        let file = self.0.as_ref().and_then(|folder| File::open(folder.join(name)).ok());
        file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(super) fn join(&self) -> io::Result<Asker> {
        let name = format!("{ASKER}{}", super::key::new_secret()?);
        Ok(Asker { _lock: self.hold(&name)?, name })
    }

    pub(super) fn remove_dead_askers(&self) {
        for entry in self.0.iter().flat_map(fs::read_dir).flatten().flatten() {
            // A new one may be about to take its lock.
            let is_old = entry
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_secs(10)));
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| is_old && name.starts_with(ASKER) && !self.is_held(name))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
