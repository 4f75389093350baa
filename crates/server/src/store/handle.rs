//! [`Store`], one process's handle on a database. Most of its methods are in the other files of this folder.

use std::path::Path;
use std::sync::Arc;

use std::time::Duration;

use askpanel_system::Failure;

use super::batch::{Batch, Row, Statement, sql};
use super::database::{Database, OnChange, Outcome, StoreResult};
use super::location::StoreLocation;
use super::postgres::Postgres;
use super::process_locks::ProcessLocks;
use super::rows::NewRound;
use super::secret_hash::SecretHash;
use super::sqlite::{Fallback, RecoveringSqlite};

#[derive(Clone)]
pub struct Store {
    pub(super) database: Arc<dyn Database>,
    /// Only a file has any.
    pub locks: ProcessLocks,
    /// Whether processes on other machines may use it too.
    pub spans_machines: bool,
    /// How many more rounds this process may open before it counts the open ones again.
    pub(super) allowance: Arc<futures::lock::Mutex<i64>>,
    fallback: Arc<Fallback>,
}

impl Store {
    pub async fn open(location: &StoreLocation, on_change: OnChange) -> Result<Self, Failure> {
        match location {
            StoreLocation::Sqlite(path) => Self::in_sqlite(path.as_deref(), on_change),
            StoreLocation::Postgres(url) => {
                let database = Postgres::connect(url, on_change).await?;
                Ok(Self { spans_machines: true, ..Self::over(Arc::new(database)) })
            }
        }
    }

    /// Opens or creates the file. `None` keeps rounds in memory. Such a store needs no async runtime.
    pub fn in_sqlite(path: Option<&Path>, on_change: OnChange) -> Result<Self, Failure> {
        let database = RecoveringSqlite::open(path, on_change)?;
        let (locks, fallback) = (ProcessLocks::next_to(path), database.fallback.clone());
        Ok(Self { locks, fallback, ..Self::over(Arc::new(database)) })
    }

    pub(super) fn over(database: Arc<dyn Database>) -> Self {
        let (locks, (allowance, fallback)) = (ProcessLocks::next_to(None), Default::default());
        Self { database, locks, spans_machines: false, allowance, fallback }
    }

    pub(super) async fn read(&self, statement: Statement) -> StoreResult<Vec<Row>> {
        Ok(self.read_all(vec![statement]).await?.pop().unwrap_or_default())
    }

    pub(super) async fn read_one(&self, statement: Statement) -> StoreResult<Option<Row>> {
        Ok(self.read(statement).await?.pop())
    }

    /// The statements all see the same state.
    pub(super) async fn read_all(&self, statements: Vec<Statement>) -> StoreResult<Vec<Vec<Row>>> {
        let batch = Batch { statements, is_write: false, changed: Vec::new() };
        Ok(self.database.run(batch.into()).await?.unwrap_or_default())
    }

    pub(super) async fn write(&self, statements: Vec<Statement>) -> StoreResult<Outcome> {
        self.write_and_wake(Vec::new(), statements).await
    }

    pub(super) async fn write_and_wake(
        &self,
        changed: Vec<SecretHash>,
        statements: Vec<Statement>,
    ) -> StoreResult<Outcome> {
        self.database.run(Batch { statements, is_write: true, changed }.into()).await
    }

    pub fn poll_interval(&self) -> Duration {
        self.database.poll_interval()
    }

    /// Returns a value that changes whenever another process writes, if the database has one.
    pub async fn version(&self) -> StoreResult<Option<[i64; 2]>> {
        self.database.version().await
    }

    /// Writes about as much data as a round has, and deletes it again.
    pub async fn check_writable(&self) -> StoreResult<()> {
        let key = SecretHash([0; 32]);
        let statements = vec![
            sql!(
                "INSERT INTO contents VALUES ($1, '', $2, NULL) ON CONFLICT DO NOTHING",
                key,
                "0".repeat(32 << 10)
            ),
            sql!("DELETE FROM contents WHERE round = $1", key),
        ];
        self.write(statements).await.map(drop)
    }

    /// Has a command's round continue in memory if the file fails.
    pub fn set_fallback(&self, round: NewRound) {
        self.fallback.set(round);
    }

    pub async fn moved_to_memory(&self) {
        self.fallback.was_used.notified().await;
    }
}
