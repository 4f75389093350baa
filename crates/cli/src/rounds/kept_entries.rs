//! The draft of a round that no store serves: one that is asked in the terminal, or in memory as it has a secret.
//!
//! It has a row with no request, so that its entries are offered back as any other round's are.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use askpanel_core::internal::{Request, RoundEvent};
use serde_json::Value;

use super::clock::now_ms;
use super::key::Key;
use super::presence::Asker;
use super::store::{Change, NewRound, Store};
use super::terms::Terms;

/// Clones share one draft. Without a store that works it keeps nothing, and the questions can be asked all the same.
#[derive(Clone, Default)]
pub struct KeptEntries(Option<Arc<Row>>);

struct Row {
    store: Mutex<Store>,
    key: Key,
    _asker: Asker,
}

impl KeptEntries {
    pub fn open(store: Option<&Path>, request: &Request, ttl: Duration) -> Self {
        let open = || {
            let store = Store::open(Some(store?)).ok()?;
            let asker = store.presence.join().ok()?;
            let terms = Terms { is_of_command: true, ..Terms::default() };
            let round = NewRound { content: None, ..terms.into_row(request, Some(&asker), ttl).ok()?.0 };
            store.insert(&round, i64::MAX).ok()?;
            Some(Arc::new(Row { store: Mutex::new(store), key: round.key, _asker: asker }))
        };
        Self(open())
    }

    fn with_store<T: Default>(
        &self,
        work: impl FnOnce(&Store, Key) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        self.0.as_ref().map_or(Ok(T::default()), |row| {
            work(&row.store.lock().unwrap_or_else(PoisonError::into_inner), row.key)
        })
    }

    /// By ask id.
    pub fn read(&self) -> Value {
        self.with_store(Store::entries).unwrap_or_default()
    }

    pub fn save(&self, entries: &Value) -> rusqlite::Result<()> {
        self.with_store(|store, key| store.save_entries(key, "command", entries).map(drop))
    }

    /// Erases them, as the round has been answered.
    pub fn finish(&self) {
        let (event, change) = (
            RoundEvent::Answer { expects_receipt: false },
            Change { is_from_panel: true, ..Change::default() },
        );
        let _ = self.with_store(|store, key| {
            store.apply(key, event, &change, now_ms()).and_then(|_| store.expire_by(key, now_ms()))
        });
    }
}
