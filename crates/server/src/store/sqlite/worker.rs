//! The thread that has the connection. Writes that wait at the same time share a commit, because a commit waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use askpanel_system::Failure;
use async_trait::async_trait;
use futures::channel::oneshot;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result, Transaction, TransactionBehavior, params_from_iter};

use super::file::{self, file_id};
use crate::api::ApiError;
use crate::store::batch::{Batch, Cell, Param, Row, Statement};
use crate::store::database::{Database, OnChange, Outcome, StoreResult};
use crate::store::process_locks::ProcessLocks;

const MAX_JOBS_AT_ONCE: usize = 256;
/// A sandbox can keep another process from ringing, so this is short.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(100);

type Reply<T> = oneshot::Sender<StoreResult<T>>;

enum Job {
    Write(Arc<Batch>, Reply<Outcome>),
    Other(Box<dyn FnOnce(&Worker) + Send>),
}

pub(super) struct Sqlite {
    /// It is `None` for a store in memory.
    pub(super) path: Option<PathBuf>,
    opened_file_id: Option<i64>,
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Sqlite {
    pub(super) fn open(path: Option<&Path>, on_change: OnChange) -> std::result::Result<Self, Failure> {
        let (connection, path, (jobs, queue)) =
            (file::open(path)?, path.map(Path::to_owned), mpsc::channel());
        let worker = Worker {
            connection,
            locks: ProcessLocks::next_to(path.as_deref()),
            path: path.clone(),
            on_change,
        };
        let thread = thread::Builder::new()
            .spawn(move || worker.run(&queue))
            .map_err(Failure::io("start a thread"))?;
        Ok(Self { opened_file_id: path.as_deref().and_then(file_id), path, running: Some((jobs, thread)) })
    }

    /// Returns whether the file was deleted or replaced, so that other processes now use another one.
    pub(super) fn is_replaced(&self) -> bool {
        self.path.as_deref().is_some_and(|path| file_id(path) != self.opened_file_id)
    }

    async fn submit<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> StoreResult<T> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.running.as_ref().map(|(jobs, _)| jobs.send(job(reply)));
        outcome.await.map_err(ApiError::internal)?
    }

    async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> StoreResult<T> {
        self.submit(|reply| {
            Job::Other(Box::new(move |worker| {
                let _ = reply.send(work(&worker.connection).map_err(|error| worker.api_error(&error)));
            }))
        })
        .await
    }
}

/// The last connection to close removes the write-ahead log, which may still hold what was erased.
impl Drop for Sqlite {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

#[async_trait]
impl Database for Sqlite {
    async fn run(&self, batch: Arc<Batch>) -> StoreResult<Outcome> {
        if batch.is_write {
            return self.submit(|reply| Job::Write(batch, reply)).await;
        }
        self.call(move |connection| {
            let _snapshot =
                (batch.statements.len() > 1).then(|| connection.unchecked_transaction()).transpose()?;
            run_statements(connection, &batch.statements)
        })
        .await
    }

    fn poll_interval(&self) -> Duration {
        POLL_INTERVAL
    }

    async fn version(&self) -> StoreResult<Option<[i64; 2]>> {
        let version = self
            .call(|connection| connection.pragma_query_value(None, "data_version", |row| row.get(0)))
            .await?;
        Ok(Some([version, self.opened_file_id.unwrap_or_default()]))
    }

    async fn reclaim_space(&self, has_erased: bool) -> StoreResult<()> {
        self.call(move |connection| file::shrink(connection, has_erased)).await
    }
}

struct Worker {
    connection: Connection,
    path: Option<PathBuf>,
    locks: ProcessLocks,
    on_change: OnChange,
}

impl Worker {
    fn run(self, queue: &mpsc::Receiver<Job>) {
        while let Ok(first) = queue.recv() {
            let mut writes = Vec::new();
            for job in [first].into_iter().chain(queue.try_iter()).take(MAX_JOBS_AT_ONCE) {
                match job {
                    Job::Write(batch, reply) => writes.push((batch, reply)),
                    Job::Other(work) => work(&self),
                }
            }
            if !writes.is_empty() {
                self.write(writes);
            }
        }
    }

    fn write(&self, writes: Vec<(Arc<Batch>, Reply<Outcome>)>) {
        let (batches, replies): (Vec<_>, Vec<_>) = writes.into_iter().unzip();
        let outcomes = match self.commit(&batches) {
            Ok(outcomes) => outcomes,
            Err(error) => {
                return replies.into_iter().for_each(|reply| drop(reply.send(Err(self.api_error(&error)))));
            }
        };
        let committed = batches.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_some());
        let changed = Vec::from_iter(committed.flat_map(|(batch, _)| batch.changed.iter().copied()));
        // A command may exit as soon as it has its reply, so the others are told first.
        if !changed.is_empty() {
            self.locks.ring(&changed);
        }
        changed.into_iter().for_each(|key| (self.on_change)(Some(key)));
        replies.into_iter().zip(outcomes).for_each(|(reply, outcome)| drop(reply.send(Ok(outcome))));
    }

    fn commit(&self, batches: &[Arc<Batch>]) -> Result<Vec<Outcome>> {
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let execute = |sql| transaction.prepare_cached(sql)?.execute([]);
        let run = |batch: &Arc<Batch>| {
            // If the first statement finds no row, it has changed none.
            if !batch.statements.iter().skip(1).any(|statement| statement.is_required) {
                return run_statements(&transaction, &batch.statements);
            }
            execute("SAVEPOINT batch")?;
            let outcome = run_statements(&transaction, &batch.statements)?;
            if outcome.is_none() {
                execute("ROLLBACK TO batch")?;
            }
            execute("RELEASE batch").map(|_| outcome)
        };
        let outcomes = batches.iter().map(run).collect::<Result<_>>()?;
        transaction.commit().map(|()| outcomes)
    }

    fn api_error(&self, error: &rusqlite::Error) -> ApiError {
        file::api_error(self.path.as_deref(), error)
    }
}

/// Stops at a required statement that returns no row.
fn run_statements(connection: &Connection, statements: &[Statement]) -> Result<Outcome> {
    let mut results = Vec::with_capacity(statements.len());
    for Statement { sql, params, is_required } in statements {
        // To SQLite, `$2` is a name and `?2` is the second value.
        let mut prepared = connection.prepare_cached(&sql.replace('$', "?"))?;
        let columns = prepared.column_count();
        let read = |row: &rusqlite::Row| {
            (0..columns).map(|at| row.get_ref(at).map(cell)).collect::<Result<Vec<_>>>().map(Row::from)
        };
        let rows = prepared
            .query_map(params_from_iter(params.iter().map(value)), read)?
            .collect::<Result<Vec<_>>>()?;
        if *is_required && rows.is_empty() {
            return Ok(None);
        }
        results.push(rows);
    }
    Ok(Some(results))
}

fn cell(value: ValueRef) -> Cell {
    match value {
        ValueRef::Integer(integer) => Cell::Integer(integer),
        ValueRef::Text(text) => Cell::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes.to_vec()),
        ValueRef::Null | ValueRef::Real(_) => Cell::Null,
    }
}

fn value(param: &Param) -> Option<ValueRef<'_>> {
    match param {
        Param::Integer(integer) => integer.map(ValueRef::Integer),
        Param::Text(text) => text.as_deref().map(ValueRef::from),
        Param::Hash(hash) => hash.as_ref().map(|hash| ValueRef::Blob(&hash.0)),
    }
}
