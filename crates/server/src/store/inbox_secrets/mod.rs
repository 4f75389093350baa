//! The secrets in the inbox's links. Old ones stay valid, so that bookmarks keep working.
//!
//! Format 1 is a folder with an empty file for each secret, named by its hash.

mod migrations;

use std::io;
use std::path::PathBuf;

use askpanel_system::files;

use super::process_locks::ProcessLocks;
use super::secret_hash::{SecretHash, new_secret};

const FOLDER: &str = "inbox-keys-1";

#[derive(Clone)]
pub struct InboxSecrets {
    folder: PathBuf,
    /// The secret that this process made. It stays valid even if the folder is deleted.
    own: Option<SecretHash>,
}

impl InboxSecrets {
    pub fn next_to(locks: &ProcessLocks) -> io::Result<Self> {
        let secrets = Self { folder: locks.file(FOLDER)?, own: None };
        migrations::hash_plain_secret(locks, |secret| secrets.add(secret))?;
        Ok(secrets)
    }

    fn file_of(&self, secret: &str) -> PathBuf {
        self.folder.join(SecretHash::from(secret).id())
    }

    fn add(&self, secret: &str) -> io::Result<()> {
        files::create_private_folder(&self.folder)?;
        files::write_atomically(&self.file_of(secret), b"", None)
    }

    pub fn create(&mut self) -> io::Result<String> {
        let secret = new_secret()?;
        self.own = Some((&secret).into());
        self.add(&secret).map(|()| secret)
    }

    pub fn is_valid(&self, secret: &str) -> bool {
        self.own == Some(secret.into()) || self.file_of(secret).is_file()
    }
}
