//! The options that the HTTP and stdio servers share.

use std::path::PathBuf;
use std::time::Duration;

use askpanel_system::Failure;

use crate::rounds::Rounds;
use crate::store::StoreLocation;

/// Where a server keeps its rounds, and for how long.
pub struct StoreOptions {
    /// A SQLite file, `:memory:`, or the URL of a Postgres database. `None` is the default.
    pub path: Option<PathBuf>,
    /// How long a round and its answers are kept.
    pub ttl: Duration,
}

impl StoreOptions {
    pub(super) async fn open(self) -> Result<Rounds, Failure> {
        Rounds::new(&StoreLocation::named(self.path)?, self.ttl).await
    }
}
