//! Saves the draft of a round that is not in the store: one that is asked in the terminal, or one with a secret ask.
//!
//! The draft gets a row without a request, so that its entries can be resumed like those of any other round.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use askpanel_core::round::RoundEvent;
use askpanel_dialects::Request;
use askpanel_system::Failure;
use futures::executor::block_on;
use serde_json::Value;

use super::options::{COMMAND_ROUND_TTL, RoundOptions, RoundSecrets};
use crate::store::{AskerLock, EventData, NewRound, SecretHash, Store, StoreLocation, StoreResult, now_ms};

/// The saved entries of a round that is not in the store. Clones share one draft.
///
/// If the store cannot be opened, nothing is saved, and the questions can still be asked.
#[derive(Clone, Default)]
pub struct LocalDraft(Option<Arc<Row>>);

struct Row {
    store: Store,
    key: SecretHash,
    _asker: AskerLock,
}

impl LocalDraft {
    /// Opens the draft of a request, with any entries that an earlier run left. `store` is the value of `--store`.
    pub fn open(store: Option<PathBuf>, request: &Request) -> Result<Self, Failure> {
        Ok(Self::in_file(StoreLocation::file_named(store)?.as_deref(), request))
    }

    pub(crate) fn in_file(store: Option<&Path>, request: &Request) -> Self {
        let open = || {
            let store = Store::in_sqlite(Some(store?), Arc::new(drop)).ok()?;
            let asker = store.locks.register_asker().ok()?;
            let options = RoundOptions { ends_with_command: true, ..RoundOptions::default() };
            let round = NewRound {
                content: None,
                ..options.into_row(request, RoundSecrets::random().ok()?, Some(&asker), COMMAND_ROUND_TTL).0
            };
            block_on(store.insert(&round, i64::MAX)).ok()?;
            Some(Arc::new(Row { store, key: round.key, _asker: asker }))
        };
        Self(open())
    }

    fn with_store<T: Default>(
        &self,
        work: impl AsyncFnOnce(&Store, SecretHash) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.0.as_ref().map_or(Ok(T::default()), |row| block_on(work(&row.store, row.key)))
    }

    /// Returns the saved entries by ask id, or null if there are none.
    pub fn read(&self) -> Value {
        self.with_store(Store::entries).unwrap_or_default()
    }

    /// Saves entries by ask id. The error says why the store failed.
    pub fn save(&self, entries: &Value) -> Result<(), String> {
        self.with_store(async |store, key| store.save_entries(key, "command", entries).await.map(drop))
            .map_err(|error| error.errors.concat())
    }

    /// Erases the entries. Call it once the round has been answered.
    pub fn finish(&self) {
        let (event, data) = (
            RoundEvent::Answer { expects_receipt: false },
            EventData { is_from_panel: true, ..EventData::default() },
        );
        let _ = self.with_store(async |store, key| {
            store.apply(key, event, &data, now_ms()).await?;
            store.expire_by(key, now_ms()).await
        });
    }
}
