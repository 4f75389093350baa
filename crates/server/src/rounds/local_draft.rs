//! Saves the draft of a round that is not in the store: one that is asked in the terminal, or one with a secret ask.
//!
//! The draft gets a row without a request, so that its entries can be resumed like those of any other round.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use askpanel_core::round::RoundEvent;
use askpanel_dialects::Request;
use serde_json::Value;

use super::options::{COMMAND_ROUND_TTL, RoundOptions};
use crate::store::{AskerLock, EventData, NewRound, SecretHash, Store, StoreResult, now_ms, store_path};

/// The saved entries of a round that is not in the store. Clones share one draft.
///
/// If the store cannot be opened, nothing is saved, and the questions can still be asked.
#[derive(Clone, Default)]
pub struct LocalDraft(Option<Arc<Row>>);

struct Row {
    store: Mutex<Store>,
    key: SecretHash,
    _asker: AskerLock,
}

impl LocalDraft {
    /// Opens the draft of a request, with any entries that an earlier run left. `store` is the value of `--store`.
    pub fn open(store: Option<PathBuf>, request: &Request) -> Self {
        Self::in_file(store_path(store).ok().flatten().as_deref(), request)
    }

    pub(crate) fn in_file(store: Option<&Path>, request: &Request) -> Self {
        let open = || {
            let store = Store::open(Some(store?)).ok()?;
            let asker = store.locks.register_asker().ok()?;
            let options = RoundOptions { ends_with_command: true, ..RoundOptions::default() };
            let round = NewRound {
                content: None,
                ..options.into_row(request, Some(&asker), COMMAND_ROUND_TTL).ok()?.0
            };
            store.insert(&round, i64::MAX).ok()?;
            Some(Arc::new(Row { store: Mutex::new(store), key: round.key, _asker: asker }))
        };
        Self(open())
    }

    fn with_store<T: Default>(
        &self,
        work: impl FnOnce(&Store, SecretHash) -> StoreResult<T>,
    ) -> StoreResult<T> {
        self.0.as_ref().map_or(Ok(T::default()), |row| {
            work(&row.store.lock().unwrap_or_else(PoisonError::into_inner), row.key)
        })
    }

    /// Returns the saved entries by ask id, or null if there are none.
    pub fn read(&self) -> Value {
        self.with_store(Store::entries).unwrap_or_default()
    }

    /// Saves entries by ask id. The error says why the store failed.
    pub fn save(&self, entries: &Value) -> Result<(), String> {
        self.with_store(|store, key| store.save_entries(key, "command", entries).map(drop))
            .map_err(|error| error.to_string())
    }

    /// Erases the entries. Call it once the round has been answered.
    pub fn finish(&self) {
        let (event, data) = (
            RoundEvent::Answer { expects_receipt: false },
            EventData { is_from_panel: true, ..EventData::default() },
        );
        let _ = self.with_store(|store, key| {
            store.apply(key, event, &data, now_ms()).and_then(|_| store.expire_by(key, now_ms()))
        });
    }
}
