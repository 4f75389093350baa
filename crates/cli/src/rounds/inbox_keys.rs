//! The secrets in an inbox's links. Each one that was ever made goes on working, so that a bookmark lasts.
//!
//! Format 1 is a folder with an empty file for each, named by its hash.

use std::path::PathBuf;
use std::{fs, io};

use super::key::{Key, new_secret};
use super::presence::Presence;
use crate::{files, state_folder};

const FOLDER: &str = "inbox-keys-1";
/// 0.1.0 kept its one secret in this file, in plain text.
const PLAIN_SECRET: &str = "inbox-secret";

#[derive(Clone)]
pub struct InboxKeys {
    folder: PathBuf,
    /// That of this start, which also outlasts the folder.
    own: Option<Key>,
}

impl InboxKeys {
    pub fn beside(presence: &Presence) -> io::Result<Self> {
        let (keys, plain) =
            (Self { folder: presence.file(FOLDER)?, own: None }, presence.file(PLAIN_SECRET)?);
        if let Ok(secret) = fs::read_to_string(&plain) {
            // That release took no shorter one either.
            Some(secret.trim())
                .filter(|secret| secret.len() >= 32)
                .map_or(Ok(()), |secret| keys.add(secret))?;
            let _ = fs::remove_file(plain);
        }
        Ok(keys)
    }

    fn file_of(&self, secret: &str) -> PathBuf {
        self.folder.join(Key::from(secret).id())
    }

    fn add(&self, secret: &str) -> io::Result<()> {
        state_folder::create_private(&self.folder)?;
        files::replace(&self.file_of(secret), b"", None)
    }

    pub fn make_one(&mut self) -> io::Result<String> {
        let secret = new_secret()?;
        self.own = Some((&secret).into());
        self.add(&secret).map(|()| secret)
    }

    pub fn admit(&self, secret: &str) -> bool {
        self.own == Some(secret.into()) || self.file_of(secret).is_file()
    }
}
