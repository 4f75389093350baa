//! The secrets that open the inbox: those of its own links, and one for each paired device. Old ones stay valid, so
//! that bookmarks keep working.
//!
//! Format 1 is a folder with a file for each secret, named by its hash. That of a device has [`Device`] as JSON.
//! A second folder has the codes that can still pair one, in the same form.

mod migrations;

use std::io;

use serde::{Deserialize, Serialize};

use super::clock::now_ms;
use super::json_folder::JsonFolder;
use super::process_locks::ProcessLocks;
use super::secret_hash::{SecretHash, new_secret};

/// For how long a link of `askpanel pair` works.
pub const PAIRING_MINUTES: i64 = 10;

#[derive(Serialize, Deserialize)]
pub struct Device {
    pub name: String,
    /// When it was paired, or when its code was made, in milliseconds since 1970.
    pub since: i64,
}

#[derive(Clone)]
pub struct InboxSecrets {
    secrets: JsonFolder,
    codes: JsonFolder,
    /// The secret that this process made. It stays valid even if the folder is deleted.
    own: Option<SecretHash>,
}

impl InboxSecrets {
    pub fn next_to(locks: &ProcessLocks) -> io::Result<Self> {
        let (secrets, codes) =
            (JsonFolder::named("inbox-keys-1", locks)?, JsonFolder::named("pairing-codes-1", locks)?);
        migrations::hash_plain_secret(locks, |secret| secrets.write(secret.into(), &()))?;
        Ok(Self { secrets, codes, own: None })
    }

    pub fn create(&mut self) -> io::Result<String> {
        let secret = new_secret()?;
        self.own = Some((&secret).into());
        self.secrets.write((&secret).into(), &()).map(|()| secret)
    }

    pub fn is_valid(&self, secret: &str) -> bool {
        self.own == Some(secret.into()) || self.secrets.has(secret.into())
    }

    /// Returns the paired devices, oldest first.
    pub fn devices(&self) -> Vec<Device> {
        let mut devices = Vec::from_iter(self.secrets.all::<Device>().into_iter().map(|(_, device)| device));
        devices.sort_by_key(|device| device.since);
        devices
    }

    /// Makes a code that pairs one device. Any earlier code stops working.
    pub fn new_pairing_code(&self, name: String) -> io::Result<String> {
        self.codes.all::<Device>().into_iter().try_for_each(|(key, _)| self.codes.remove(key))?;
        let code = new_secret()?;
        self.codes.write((&code).into(), &Device { name, since: now_ms() }).map(|()| code)
    }

    /// Uses up a code, and returns the new device's secret. It is `None` for a code that is unknown, used or too old.
    pub fn pair(&self, code: &str) -> io::Result<Option<String>> {
        let is_usable = |(key, device): &(SecretHash, Device)| {
            *key == code.into()
                && self.codes.remove(*key).is_ok()
                && now_ms() - device.since < PAIRING_MINUTES * 60_000
        };
        let Some((_, device)) = self.codes.all().into_iter().find(is_usable) else { return Ok(None) };
        let secret = new_secret()?;
        self.secrets.write((&secret).into(), &Device { since: now_ms(), ..device }).map(|()| Some(secret))
    }

    /// Shuts a device out, even one whose code is not used yet. Returns whether there was one of this name.
    pub fn revoke(&self, name: &str) -> io::Result<bool> {
        let mut was_known = false;
        for folder in [&self.codes, &self.secrets] {
            for (key, _) in folder.all::<Device>().into_iter().filter(|(_, device)| device.name == name) {
                folder.remove(key)?;
                was_known = true;
            }
        }
        Ok(was_known)
    }
}
