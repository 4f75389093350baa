//! Shares a store between async tasks, and recovers if its file is deleted or fails.

use std::sync::{Arc, Mutex, PoisonError};

use askpanel_core::round::RoundEvent;
use axum::http::StatusCode;
use rusqlite::ErrorCode;
use tokio::sync::Notify;

use super::clock::now_ms;
use super::rows::{EventData, NewRound, Via};
use super::sqlite::Store;
use crate::api::ApiError;

/// The first revision after a move to memory. It is above any that a panel has seen from the file.
const FALLBACK_REVISION: i64 = 1 << 40;

#[derive(Clone)]
pub(crate) struct SharedStore {
    current: Arc<Mutex<Current>>,
    pub(crate) moved_to_memory: Arc<Notify>,
}

struct Current {
    store: Store,
    /// A copy of a command's round, which continues in memory if the file fails.
    fallback: Option<NewRound>,
}

impl SharedStore {
    pub(crate) fn new(store: Store) -> Self {
        Self {
            current: Arc::new(Mutex::new(Current { store, fallback: None })),
            moved_to_memory: Arc::default(),
        }
    }

    pub(crate) fn set_fallback(&self, round: NewRound) {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).fallback = Some(round);
    }

    /// Runs `work` on a blocking thread, because a commit waits for the disk.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Store) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, ApiError> {
        let shared = self.clone();
        tokio::task::spawn_blocking(move || shared.run_now(work)).await.map_err(ApiError::internal)?
    }

    fn run_now<T>(&self, work: impl Fn(&Store) -> rusqlite::Result<T>) -> Result<T, ApiError> {
        let Current { store, fallback } = &mut *self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = (!store.is_replaced()).then(|| work(store));
        match (outcome, fallback.as_ref()) {
            (Some(Ok(done)), _) => return Ok(done),
            (Some(Err(error)), None) => return Err(api_error_for(store, error)),
            (None, None) => *store = Store::open(store.path.as_deref())?,
            (_, Some(round)) => {
                let memory = Store::open(None)?;
                move_round(round, store, &memory).map_err(ApiError::internal)?;
                *store = memory;
                *fallback = None;
                self.moved_to_memory.notify_one();
            }
        }
        work(store).map_err(|error| api_error_for(store, error))
    }
}

/// Moves a round into memory, with any entries and answers that can still be read from the file.
fn move_round(round: &NewRound, file: &Store, memory: &Store) -> rusqlite::Result<()> {
    // The lock goes first, so that other processes see the old row as closed and accept no answers for it.
    let _ = round.asker.as_ref().map(|asker| file.locks.file(asker).and_then(std::fs::remove_file));
    memory.insert(&NewRound { asker: None, revision: FALLBACK_REVISION, ..round.clone() }, i64::MAX)?;
    memory.save_entries(round.key, "file", &file.entries(round.key).unwrap_or_default())?;
    if let Ok(Some(answers)) = file.answers(round.key) {
        let data = EventData { answers: Some((answers, Via::Http.name())), ..EventData::default() };
        memory.apply(
            round.key,
            RoundEvent::Answer { expects_receipt: round.expects_receipt },
            &data,
            now_ms(),
        )?;
    }
    Ok(())
}

fn api_error_for(store: &Store, error: rusqlite::Error) -> ApiError {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "the disk is full",
        Some(ErrorCode::SystemIoFailure | ErrorCode::ReadOnly) => "the disk is full, or cannot be written",
        _ => {
            let damage_message = Store::damage_message(store.path.as_deref(), &error);
            return damage_message.map_or_else(
                || ApiError::internal(error),
                |damage_message| ApiError::new(StatusCode::SERVICE_UNAVAILABLE, damage_message),
            );
        }
    };
    ApiError::new(
        StatusCode::INSUFFICIENT_STORAGE,
        format!("nothing was stored, as {cause}; make room on it, and try again"),
    )
}
