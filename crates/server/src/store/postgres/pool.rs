//! Runs batches on a pool of connections. A batch's statements are sent together, without waiting for each reply.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use askpanel_system::Failure;
use async_trait::async_trait;
use axum::http::StatusCode;
use deadpool_postgres::{Client, Manager, Pool};
use futures::future::{OptionFuture, try_join_all};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_postgres::types::{ToSql, Type};

use super::connection::{Target, describe};
use super::{format, notifications};
use crate::api::ApiError;
use crate::store::batch::{Batch, Cell, Param, Row};
use crate::store::database::{Database, OnChange, Outcome, StoreResult};
use crate::store::secret_hash::SecretHash;
use crate::telemetry;

/// With the one that listens, eight replicas stay within Postgres's default of 100.
const CONNECTIONS: usize = 10;
/// How long a batch may wait for a connection, and then how long it may take.
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_UNANNOUNCED: usize = 10_000;
const POLL_INTERVAL: Duration = Duration::from_secs(1);

type AnyError = Box<dyn Error + Send + Sync>;

#[derive(Clone)]
pub struct Postgres {
    pool: Pool,
    unannounced: mpsc::Sender<SecretHash>,
    on_change: OnChange,
}

impl Postgres {
    pub async fn connect(url: &str, on_change: OnChange) -> Result<Self, Failure> {
        let connect = async {
            let target = Target::read(url)?;
            let manager = Manager::new(target.config.clone(), target.tls.clone());
            let pool = Pool::builder(manager).max_size(CONNECTIONS).build()?;
            let client = timeout(TIMEOUT, pool.get()).await.or(Err("it does not reply"))??;
            format::prepare(&client).await?;
            Ok::<_, Box<dyn Error>>((target, pool))
        };
        let (target, pool) = connect.await.map_err(|error| {
            Failure::Other(format!("could not open the store in Postgres: {}", describe(&*error)))
        })?;
        let (unannounced, changed) = mpsc::channel(MAX_UNANNOUNCED);
        tokio::spawn(notifications::exchange(target, changed, on_change.clone()));
        Ok(Self { pool, unannounced, on_change })
    }

    async fn run_and_announce(self, batch: Arc<Batch>) -> Result<Outcome, AnyError> {
        let client = timeout(TIMEOUT, self.pool.get()).await??;
        let outcome = match timeout(TIMEOUT, run_batch(&client, &batch)).await {
            Ok(Ok(outcome)) => outcome,
            failed => {
                // It may be within a transaction, which closing it rolls back.
                drop(Client::take(client));
                failed??
            }
        };
        for key in batch.changed.iter().filter(|_| outcome.is_some()) {
            (self.on_change)(Some(*key));
            let _ = self.unannounced.try_send(*key);
        }
        Ok(outcome)
    }
}

#[async_trait]
impl Database for Postgres {
    async fn run(&self, batch: Arc<Batch>) -> StoreResult<Outcome> {
        // As a task, it is not cut off in the middle when its caller hangs up.
        let outcome = tokio::spawn(self.clone().run_and_announce(batch)).await.map_err(ApiError::internal)?;
        outcome.map_err(|error| {
            telemetry::warn(&format!("Postgres has failed: {}", describe(&*error)));
            ApiError::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server's database cannot be used just now; try again",
            )
        })
    }

    fn poll_interval(&self) -> Duration {
        POLL_INTERVAL
    }

    async fn version(&self) -> StoreResult<Option<[i64; 2]>> {
        Ok(None)
    }

    async fn reclaim_space(&self, _: bool) -> StoreResult<()> {
        Ok(())
    }
}

async fn run_batch(client: &Client, batch: &Batch) -> Result<Outcome, tokio_postgres::Error> {
    let mut queries = Vec::with_capacity(batch.statements.len());
    for statement in &batch.statements {
        let (types, values): (Vec<_>, Vec<_>) = statement.params.iter().map(typed).unzip();
        queries.push((client.prepare_typed_cached(&statement.sql, &types).await?, values));
    }
    let is_transaction = batch.statements.len() > 1;
    // Whether to commit such a batch is known only from its rows.
    let may_be_undone = is_transaction && batch.statements.iter().any(|statement| statement.is_required);
    let begin = if batch.is_write { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ" };
    let command = |sql, is_due: bool| async move {
        OptionFuture::from(is_due.then(|| client.batch_execute(sql))).await.transpose()
    };
    // Each is sent when it is first polled, which these joins do in order. `FuturesOrdered` may yield in between, so the
    // commit is sent with the rest only if they are few.
    let commits_at_once = is_transaction && !may_be_undone && queries.len() <= 8;
    let (_, results, _) = futures::try_join!(
        command(begin, is_transaction),
        try_join_all(queries.iter().map(|(statement, values)| async move {
            let values = Vec::from_iter(values.iter().map(|value| &**value as &(dyn ToSql + Sync)));
            client.query(statement, &values).await
        })),
        command("COMMIT", commits_at_once),
    )?;
    let is_refused = batch
        .statements
        .iter()
        .zip(&results)
        .any(|(statement, rows)| statement.is_required && rows.is_empty());
    command(if is_refused { "ROLLBACK" } else { "COMMIT" }, is_transaction && !commits_at_once).await?;
    if is_refused {
        return Ok(None);
    }
    results.iter().map(|rows| rows.iter().map(read_row).collect()).collect::<Result<_, _>>().map(Some)
}

fn typed(param: &Param) -> (Type, Box<dyn ToSql + Send + Sync + '_>) {
    match param {
        Param::Integer(integer) => (Type::INT8, Box::new(integer)),
        Param::Text(text) => (Type::TEXT, Box::new(text.as_deref())),
        Param::Hash(hash) => (Type::BYTEA, Box::new(hash.as_ref().map(|hash| &hash.0[..]))),
    }
}

fn read_row(row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let cell = |(at, column): (usize, &tokio_postgres::Column)| {
        let cell = match *column.type_() {
            Type::BOOL => row.try_get::<_, Option<bool>>(at)?.map(|flag| Cell::Integer(flag.into())),
            Type::INT4 => row.try_get::<_, Option<i32>>(at)?.map(|integer| Cell::Integer(integer.into())),
            Type::INT8 => row.try_get::<_, Option<_>>(at)?.map(Cell::Integer),
            Type::BYTEA => row.try_get::<_, Option<_>>(at)?.map(Cell::Bytes),
            _ => row.try_get::<_, Option<_>>(at)?.map(Cell::Text),
        };
        Ok(cell.unwrap_or(Cell::Null))
    };
    row.columns().iter().enumerate().map(cell).collect::<Result<Vec<_>, _>>().map(Row::from)
}
