//! The store, for async tasks to share.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use rusqlite::ErrorCode;

use super::store::Store;
use crate::refusal::Refusal;

#[derive(Clone)]
pub(super) struct SharedStore(Arc<Mutex<Store>>);

impl SharedStore {
    pub(super) fn new(store: Store) -> Self {
        Self(Arc::new(Mutex::new(store)))
    }

    /// Runs off the async threads, as a commit waits for the disk.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let store = self.0.clone();
        let work = move || work(&store.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)?.map_err(refusal_for)
    }
}

fn refusal_for(error: rusqlite::Error) -> Refusal {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "the disk is full",
        Some(ErrorCode::SystemIoFailure | ErrorCode::ReadOnly) => "the disk is full, or cannot be written",
        _ => return Refusal::internal(error),
    };
    Refusal::new(
        StatusCode::INSUFFICIENT_STORAGE,
        format!("nothing was stored, as {cause}; make room on it, and try again"),
    )
}
