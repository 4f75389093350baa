//! Goes on when the store's file is deleted or fails: with the new file, or for a command's round in memory.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use askpanel_core::round::RoundEvent;
use askpanel_system::Failure;
use async_trait::async_trait;
use tokio::sync::Notify;

use super::worker::{POLL_INTERVAL, Sqlite};
use crate::store::batch::Batch;
use crate::store::clock::now_ms;
use crate::store::database::{Database, OnChange, Outcome, StoreResult};
use crate::store::handle::Store;
use crate::store::process_locks::ProcessLocks;
use crate::store::rows::{EventData, NewRound, Via};

/// The first revision after a move to memory. It is above any that a panel has seen from the file.
const FALLBACK_REVISION: i64 = 1 << 40;

/// A copy of a command's round, which continues in memory if the file fails.
#[derive(Default)]
pub struct Fallback {
    round: Mutex<Option<NewRound>>,
    pub was_used: Notify,
}

impl Fallback {
    pub fn set(&self, round: NewRound) {
        *self.round.lock().unwrap_or_else(PoisonError::into_inner) = Some(round);
    }

    fn get(&self) -> Option<NewRound> {
        self.round.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub struct RecoveringSqlite {
    /// It is locked for longer only while it is being replaced.
    current: futures::lock::Mutex<Arc<Sqlite>>,
    pub fallback: Arc<Fallback>,
    on_change: OnChange,
}

impl RecoveringSqlite {
    pub fn open(path: Option<&Path>, on_change: OnChange) -> Result<Self, Failure> {
        let current = Arc::new(Sqlite::open(path, on_change.clone())?).into();
        Ok(Self { current, fallback: Arc::default(), on_change })
    }

    async fn with_recovery<T, Work: Future<Output = StoreResult<T>>>(
        &self,
        work: impl Fn(Arc<Sqlite>) -> Work,
    ) -> StoreResult<T> {
        let database = self.current.lock().await.clone();
        if !database.is_replaced() {
            match work(database.clone()).await {
                Err(_) if database.path.is_some() && self.fallback.get().is_some() => {}
                outcome => return outcome,
            }
        }
        work(self.replace(&database).await?).await
    }

    /// Returns the database to use instead of one that has failed.
    async fn replace(&self, failed: &Arc<Sqlite>) -> StoreResult<Arc<Sqlite>> {
        let mut current = self.current.lock().await;
        if Arc::ptr_eq(&current, failed) {
            let round = self.fallback.get();
            let path = failed.path.as_deref().filter(|_| round.is_none());
            let next = Arc::new(Sqlite::open(path, self.on_change.clone())?);
            if let Some(round) = round {
                move_round(round, failed, &Store::over(next.clone())).await?;
                self.fallback.was_used.notify_one();
            }
            *current = next;
        }
        Ok(current.clone())
    }
}

/// Moves a round into memory, with any entries and answers that can still be read from the file.
async fn move_round(round: NewRound, file: &Arc<Sqlite>, memory: &Store) -> StoreResult<()> {
    let (key, event) = (round.key, RoundEvent::Answer { expects_receipt: round.expects_receipt });
    // The lock goes first, so that other processes see the old row as closed and accept no answers for it.
    let locks = ProcessLocks::next_to(file.path.as_deref());
    let _ = round.asker.as_ref().map(|asker| locks.file(asker).and_then(std::fs::remove_file));
    memory.insert(&NewRound { asker: None, revision: FALLBACK_REVISION, ..round }, i64::MAX).await?;
    let file = Store::over(file.clone());
    memory.save_entries(key, "file", &file.entries(key).await.unwrap_or_default()).await?;
    if let Ok(Some((_, Some(answers), _))) = file.state(key, 0, None, now_ms()).await {
        let data = EventData { answers: Some((answers, Via::Http.name())), ..EventData::default() };
        memory.apply(key, event, &data, now_ms()).await?;
    }
    Ok(())
}

#[async_trait]
impl Database for RecoveringSqlite {
    async fn run(&self, batch: Arc<Batch>) -> StoreResult<Outcome> {
        self.with_recovery(|database| {
            let batch = batch.clone();
            async move { database.run(batch).await }
        })
        .await
    }

    fn poll_interval(&self) -> Duration {
        POLL_INTERVAL
    }

    async fn version(&self) -> StoreResult<Option<[i64; 2]>> {
        self.with_recovery(|database| async move { database.version().await }).await
    }

    async fn reclaim_space(&self, has_erased: bool) -> StoreResult<()> {
        self.with_recovery(|database| async move { database.reclaim_space(has_erased).await }).await
    }
}
