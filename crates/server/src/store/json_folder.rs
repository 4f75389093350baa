//! A private folder beside the store, with one small JSON file for each of its items.

use std::path::PathBuf;
use std::{fs, io};

use askpanel_system::files;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::process_locks::ProcessLocks;
use super::secret_hash::SecretHash;

#[derive(Clone)]
pub(super) struct JsonFolder(PathBuf);

impl JsonFolder {
    pub(super) fn named(name: &str, locks: &ProcessLocks) -> io::Result<Self> {
        locks.file(name).map(Self)
    }

    pub(super) fn has(&self, key: SecretHash) -> bool {
        self.0.join(key.id()).is_file()
    }

    pub(super) fn write(&self, key: SecretHash, item: &impl Serialize) -> io::Result<()> {
        files::create_private_folder(&self.0)?;
        files::write_atomically(&self.0.join(key.id()), &serde_json::to_vec(item)?, None)
    }

    /// Of several callers, one succeeds.
    pub(super) fn remove(&self, key: SecretHash) -> io::Result<()> {
        fs::remove_file(self.0.join(key.id()))
    }

    /// Returns the items that are of this type.
    pub(super) fn all<T: DeserializeOwned>(&self) -> Vec<(SecretHash, T)> {
        let read = |entry: fs::DirEntry| {
            let item = serde_json::from_slice(&fs::read(entry.path()).ok()?).ok()?;
            let key = SecretHash::from_id(entry.file_name().to_str()?);
            // A file that is being written has another name.
            self.has(key).then_some((key, item))
        };
        fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(read).collect()
    }
}
