//! Small JSON items that a store's processes share, such as the inbox's secrets. A *shelf* has the items of one kind.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::batch::{Statement, sql};
use super::clock::{milliseconds, now_ms};
use super::database::StoreResult;
use super::handle::Store;
use super::json_folder::JsonFolder;
use super::secret_hash::SecretHash;
use crate::api::ApiError;

/// A shelf in the database.
#[derive(Clone)]
pub struct TableShelf {
    store: Store,
    name: &'static str,
    /// How long an item stays after it is written.
    lifetime: Duration,
}

impl Store {
    pub fn shelf(&self, name: &'static str, lifetime: Duration) -> TableShelf {
        TableShelf { store: self.clone(), name, lifetime }
    }
}

pub(super) fn delete_expired(now: i64) -> Statement {
    sql!("DELETE FROM shelves WHERE expires_at <= $1", now)
}

impl TableShelf {
    pub async fn get<T: DeserializeOwned>(&self, key: SecretHash) -> StoreResult<Option<T>> {
        let query = sql!(
            "SELECT json FROM shelves WHERE shelf = $1 AND key = $2 AND expires_at > $3",
            self.name,
            key,
            now_ms()
        );
        Ok(self.store.read_one(query).await?.and_then(|mut row| serde_json::from_str(&row.text()).ok()))
    }

    pub async fn write(&self, key: SecretHash, item: &impl Serialize) -> StoreResult<()> {
        let put = "INSERT INTO shelves VALUES ($1, $2, $3, $4)
            ON CONFLICT (shelf, key) DO UPDATE SET json = excluded.json, expires_at = excluded.expires_at";
        let expires_at = now_ms().saturating_add(milliseconds(self.lifetime));
        self.store.write(vec![sql!(put, self.name, key, json!(item).to_string(), expires_at)]).await.map(drop)
    }

    /// Of several callers, one gets true.
    pub async fn remove(&self, key: SecretHash) -> StoreResult<bool> {
        let delete = sql!("DELETE FROM shelves WHERE shelf = $1 AND key = $2 RETURNING 1", self.name, key);
        Ok(self.store.write(vec![delete.required()]).await?.is_some())
    }

    async fn all<T: DeserializeOwned>(&self) -> StoreResult<Vec<(SecretHash, T)>> {
        let query =
            sql!("SELECT key, json FROM shelves WHERE shelf = $1 AND expires_at > $2", self.name, now_ms());
        let rows = self.store.read(query).await?.into_iter();
        Ok(rows.filter_map(|mut row| Some((row.hash(), serde_json::from_str(&row.text()).ok()?))).collect())
    }
}

/// Beside a file, a shelf is a folder. That is quick to reach, and outlasts a damaged database.
#[derive(Clone)]
pub(super) enum Shelf {
    Folder(JsonFolder),
    Table(TableShelf),
}

impl Shelf {
    pub(super) async fn has(&self, key: SecretHash) -> StoreResult<bool> {
        match self {
            Self::Folder(folder) => Ok(folder.has(key)),
            Self::Table(table) => Ok(table.get::<serde_json::Value>(key).await?.is_some()),
        }
    }

    pub(super) async fn write(&self, key: SecretHash, item: &impl Serialize) -> StoreResult<()> {
        match self {
            Self::Folder(folder) => folder.write(key, item).map_err(ApiError::internal),
            Self::Table(table) => table.write(key, item).await,
        }
    }

    /// Of several callers, one gets true.
    pub(super) async fn remove(&self, key: SecretHash) -> StoreResult<bool> {
        match self {
            Self::Folder(folder) => match folder.remove(key) {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(ApiError::internal(error)),
                removed => Ok(removed.is_ok()),
            },
            Self::Table(table) => table.remove(key).await,
        }
    }

    /// Returns the items that are of this type.
    pub(super) async fn all<T: DeserializeOwned>(&self) -> StoreResult<Vec<(SecretHash, T)>> {
        match self {
            Self::Folder(folder) => Ok(folder.all()),
            Self::Table(table) => table.all().await,
        }
    }
}
