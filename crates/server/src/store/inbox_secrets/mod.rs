//! The secrets that open the inbox: those of its own links, and one for each paired device. Old ones stay valid, so
//! that bookmarks keep working.
//!
//! Format 1 is a shelf with an item for each secret, under its hash. That of a device has [`Device`] as JSON.
//! A second shelf has the codes that can still pair one, in the same form.

mod migrations;

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::now_ms;
use super::database::StoreResult;
use super::handle::Store;
use super::json_folder::JsonFolder;
use super::process_locks::ProcessLocks;
use super::secret_hash::{SecretHash, new_secret};
use super::shelf::Shelf;
use crate::api::ApiError;

const SECRETS: &str = "inbox-keys-1";
const CODES: &str = "pairing-codes-1";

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
    secrets: Shelf,
    codes: Shelf,
    /// The secret that this process made. It stays valid even if the folder is deleted.
    own: Option<SecretHash>,
}

impl InboxSecrets {
    pub fn of(store: &Store) -> io::Result<Self> {
        if !store.spans_machines {
            return Self::next_to(&store.locks);
        }
        let [secrets, codes] = [SECRETS, CODES].map(|name| Shelf::Table(store.shelf(name, Duration::MAX)));
        Ok(Self { secrets, codes, own: None })
    }

    pub fn next_to(locks: &ProcessLocks) -> io::Result<Self> {
        let (secrets, codes) = (JsonFolder::named(SECRETS, locks)?, JsonFolder::named(CODES, locks)?);
        migrations::hash_plain_secret(locks, |secret| secrets.write(secret.into(), &()))?;
        Ok(Self { secrets: Shelf::Folder(secrets), codes: Shelf::Folder(codes), own: None })
    }

    pub async fn create(&mut self) -> StoreResult<String> {
        let secret = new_secret().map_err(ApiError::internal)?;
        self.own = Some((&secret).into());
        self.secrets.write((&secret).into(), &()).await.map(|()| secret)
    }

    pub async fn is_valid(&self, secret: &str) -> StoreResult<bool> {
        Ok(self.own == Some(secret.into()) || self.secrets.has(secret.into()).await?)
    }

    /// Returns the paired devices, oldest first.
    pub async fn devices(&self) -> StoreResult<Vec<Device>> {
        let mut devices =
            Vec::from_iter(self.secrets.all::<Device>().await?.into_iter().map(|(_, device)| device));
        devices.sort_by_key(|device| device.since);
        Ok(devices)
    }

    /// Makes a code that pairs one device. Any earlier code stops working.
    pub async fn new_pairing_code(&self, name: String) -> StoreResult<String> {
        for (key, _) in self.codes.all::<Device>().await? {
            self.codes.remove(key).await?;
        }
        let code = new_secret().map_err(ApiError::internal)?;
        self.codes.write((&code).into(), &Device { name, since: now_ms() }).await.map(|()| code)
    }

    /// Uses up a code, and returns the new device's secret. It is `None` for a code that is unknown, used or too old.
    pub async fn pair(&self, code: &str) -> StoreResult<Option<String>> {
        let found = self.codes.all::<Device>().await?.into_iter().find(|(key, _)| *key == code.into());
        let Some((key, device)) = found else { return Ok(None) };
        if !self.codes.remove(key).await? || now_ms() - device.since >= PAIRING_MINUTES * 60_000 {
            return Ok(None);
        }
        let secret = new_secret().map_err(ApiError::internal)?;
        self.secrets
            .write((&secret).into(), &Device { since: now_ms(), ..device })
            .await
            .map(|()| Some(secret))
    }

    /// Shuts a device out, even one whose code is not used yet. Returns whether there was one of this name.
    pub async fn revoke(&self, name: &str) -> StoreResult<bool> {
        let mut was_known = false;
        for shelf in [&self.codes, &self.secrets] {
            for (key, _) in shelf.all::<Device>().await?.into_iter().filter(|(_, device)| device.name == name)
            {
                was_known |= shelf.remove(key).await?;
            }
        }
        Ok(was_known)
    }
}
