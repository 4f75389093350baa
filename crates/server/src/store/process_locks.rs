//! Tells which of a store's processes are alive. Each holds a lock on a file, which the system releases when it dies.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_system::files;

/// Held while an inbox runs.
pub const INBOX_LOCK: &str = "inbox";
/// Held while a browser shows the inbox.
pub const INBOX_PAGE_LOCK: &str = "inbox-page";
/// Held while an inbox can notify a paired phone.
pub const PHONE_LOCK: &str = "inbox-phone";
/// Held while an inbox runs with `--ntfy`.
pub const NTFY_LOCK: &str = "inbox-ntfy";
const ASKER_LOCK_PREFIX: &str = "asker-";
pub(super) const BELL_LOCK_PREFIX: &str = "bell-";

/// The folder of lock files next to the store. A store in memory has none.
#[derive(Clone)]
pub struct ProcessLocks(Option<PathBuf>);

/// The lock that shows that this process is still waiting for its rounds.
pub struct AskerLock {
    pub(crate) name: String,
    _lock: File,
}

impl ProcessLocks {
    pub(crate) fn next_to(store: Option<&Path>) -> Self {
        Self(store.map(|store| {
            let mut folder = dunce::canonicalize(store).unwrap_or_else(|_| store.to_owned()).into_os_string();
            folder.push("-live");
            folder.into()
        }))
    }

    pub fn file(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.0.as_ref().ok_or_else(|| io::Error::other("the store is in memory"))?;
        files::create_private_folder(folder).map(|()| folder.join(name))
    }

    /// Takes a lock, which is held until the returned file is dropped.
    pub fn hold(&self, name: &str) -> io::Result<File> {
        let file = File::create(self.file(name)?)?;
        file.try_lock()?;
        Ok(file)
    }

    pub fn is_held(&self, name: &str) -> bool {
        let file = self.0.as_ref().and_then(|folder| File::open(folder.join(name)).ok());
        file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Returns whether the person would learn of a round in the inbox, from its page or from their phone.
    pub fn is_inbox_attended(&self) -> bool {
        self.is_held(INBOX_PAGE_LOCK) || self.is_held(PHONE_LOCK)
    }

    /// Returns the rest of the name of each held lock that starts with `prefix`.
    pub(super) fn held_after(&self, prefix: &str) -> impl Iterator<Item = String> {
        let names = self
            .0
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .flat_map(|entry| entry.file_name().into_string());
        names.filter_map(move |name| {
            name.strip_prefix(prefix).filter(|_| self.is_held(&name)).map(str::to_owned)
        })
    }

    pub(crate) fn register_asker(&self) -> io::Result<AskerLock> {
        let name = format!("{ASKER_LOCK_PREFIX}{}", super::secret_hash::new_secret()?);
        Ok(AskerLock { _lock: self.hold(&name)?, name })
    }

    pub(crate) fn remove_dead_locks(&self) {
        for entry in self.0.iter().flat_map(fs::read_dir).flatten().flatten() {
            // A new file is left alone, because its process may be about to lock it.
            let is_old = entry
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_secs(10)));
            let is_of_one_process =
                |name: &str| name.starts_with(ASKER_LOCK_PREFIX) || name.starts_with(BELL_LOCK_PREFIX);
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| is_old && is_of_one_process(name) && !self.is_held(name))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
