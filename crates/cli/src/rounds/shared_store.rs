//! The store, for async tasks to share. It outlasts the loss of its file.

use std::sync::{Arc, Mutex, PoisonError};

use askpanel_core::internal::RoundEvent;
use axum::http::StatusCode;
use rusqlite::ErrorCode;
use tokio::sync::Notify;

use super::clock::now_ms;
use super::round::Via;
use super::store::{Change, NewRound, Store};
use crate::refusal::Refusal;

/// Above any revision that a panel has seen of the same round in the file.
const SPARE_REVISION: i64 = 1 << 40;

#[derive(Clone)]
pub(super) struct SharedStore {
    current: Arc<Mutex<Current>>,
    pub(super) moved_to_memory: Arc<Notify>,
}

struct Current {
    store: Store,
    /// A command's one round, which goes on in memory if the file fails.
    spare: Option<NewRound>,
}

impl SharedStore {
    pub(super) fn new(store: Store) -> Self {
        Self {
            current: Arc::new(Mutex::new(Current { store, spare: None })),
            moved_to_memory: Arc::default(),
        }
    }

    pub(super) fn keep_spare(&self, round: NewRound) {
        self.current.lock().unwrap_or_else(PoisonError::into_inner).spare = Some(round);
    }

    /// Runs off the async threads, as a commit waits for the disk.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Store) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let shared = self.clone();
        tokio::task::spawn_blocking(move || shared.run_now(work)).await.map_err(Refusal::internal)?
    }

    fn run_now<T>(&self, work: impl Fn(&Store) -> rusqlite::Result<T>) -> Result<T, Refusal> {
        let Current { store, spare } = &mut *self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = (!store.is_replaced()).then(|| work(store));
        match (outcome, spare.as_ref()) {
            (Some(Ok(done)), _) => return Ok(done),
            (Some(Err(error)), None) => return Err(refusal_for(store, error)),
            (None, None) => *store = Store::open(store.path.as_deref())?,
            (_, Some(round)) => {
                let memory = Store::open(None)?;
                move_round(round, store, &memory).map_err(Refusal::internal)?;
                *store = memory;
                *spare = None;
                self.moved_to_memory.notify_one();
            }
        }
        work(store).map_err(|error| refusal_for(store, error))
    }
}

/// Takes along what can still be read of it.
fn move_round(round: &NewRound, file: &Store, memory: &Store) -> rusqlite::Result<()> {
    // First, so that other processes see its row as closed, and take no answers that nobody would get.
    let _ = round.asker.as_ref().map(|asker| file.presence.file(asker).and_then(std::fs::remove_file));
    memory.insert(&NewRound { asker: None, revision: SPARE_REVISION, ..round.clone() }, i64::MAX)?;
    memory.save_entries(round.key, "file", &file.entries(round.key).unwrap_or_default())?;
    if let Ok(Some(answers)) = file.answers(round.key) {
        let change = Change { answers: Some((answers, Via::Http.name())), ..Change::default() };
        memory.apply(
            round.key,
            RoundEvent::Answer { expects_receipt: round.expects_receipt },
            &change,
            now_ms(),
        )?;
    }
    Ok(())
}

fn refusal_for(store: &Store, error: rusqlite::Error) -> Refusal {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "the disk is full",
        Some(ErrorCode::SystemIoFailure | ErrorCode::ReadOnly) => "the disk is full, or cannot be written",
        _ => {
            let damage = Store::damage(store.path.as_deref(), &error);
            return damage.map_or_else(
                || Refusal::internal(error),
                |damage| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, damage),
            );
        }
    };
    Refusal::new(
        StatusCode::INSUFFICIENT_STORAGE,
        format!("nothing was stored, as {cause}; make room on it, and try again"),
    )
}
