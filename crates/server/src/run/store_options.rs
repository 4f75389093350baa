//! The options that the HTTP and stdio servers share.

use std::path::PathBuf;
use std::time::Duration;

use askpanel_system::Failure;

use crate::rounds::Rounds;
use crate::store::store_path;

/// Where a server keeps its rounds, and for how long.
pub struct StoreOptions {
    /// A SQLite file, or `:memory:`. `None` is the default file in the state folder.
    pub path: Option<PathBuf>,
    /// How long a round and its answers are kept.
    pub ttl: Duration,
}

impl StoreOptions {
    pub(super) fn open(self) -> Result<Rounds, Failure> {
        Rounds::new(store_path(self.path)?.as_deref(), self.ttl)
    }
}
