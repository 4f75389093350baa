//! All that a store needs of its database.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::batch::{Batch, Row};
use super::secret_hash::SecretHash;
use crate::api::ApiError;

pub type StoreResult<T> = Result<T, ApiError>;

/// The rows of each statement of a batch. It is `None` if a required statement gave none, and so nothing was written.
pub type Outcome = Option<Vec<Vec<Row>>>;

/// Is called when this process or another has changed a round, or with `None` when anything else may have changed.
/// A call may be lost, so whoever waits must also poll.
pub type OnChange = Arc<dyn Fn(Option<SecretHash>) + Send + Sync>;

#[async_trait]
pub trait Database: Send + Sync {
    /// Runs the statements in one transaction. What they write is durable when this returns, and is announced even
    /// if the caller has stopped waiting.
    async fn run(&self, batch: Arc<Batch>) -> StoreResult<Outcome>;

    /// How often to look for changes whose announcement was lost.
    fn poll_interval(&self) -> Duration;

    /// Returns a value that changes whenever another process writes, if the database has one.
    async fn version(&self) -> StoreResult<Option<[i64; 2]>>;

    /// Gives back the room of what a purge has erased, unless the database does that by itself.
    async fn reclaim_space(&self, has_erased: bool) -> StoreResult<()>;
}
