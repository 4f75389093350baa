//! [`Rounds`], one process's handle on the rounds of a store. Most of its methods are in the other files of
//! this folder.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use askpanel_system::Failure;
use tokio::sync::watch;

use super::inbox_items::InboxItem;
use super::waiters::{Waiters, Watchers};
use super::{background, inbox_items};
use crate::api::ApiError;
use crate::store::{AskerLock, InboxSecrets, ProcessLocks, SharedStore, Store};

/// The default limit of a wait. Hosts time a tool call out after 30 seconds or more.
pub const MAX_WAIT: Duration = Duration::from_secs(25);

#[derive(Clone)]
pub struct Rounds {
    pub(super) store: SharedStore,
    pub(super) waiters: Arc<Waiters>,
    pub(super) watchers: Arc<Watchers>,
    pub locks: ProcessLocks,
    /// Changes when any process has opened or ended a round.
    pub rings: watch::Sender<()>,
    pub(super) asker: Option<Arc<AskerLock>>,
    pub ttl: Duration,
}

impl Rounds {
    /// Opens the store at `path`, or one in memory, and starts the background tasks.
    pub fn new(path: Option<&Path>, ttl: Duration) -> Result<Self, Failure> {
        let store = Store::open(path)?;
        let rounds = Self {
            locks: store.locks.clone(),
            store: SharedStore::new(store),
            rings: watch::Sender::default(),
            waiters: Arc::default(),
            watchers: Arc::default(),
            asker: None,
            ttl,
        };
        // This migrates an inbox secret that is still in plain text, even if the inbox never runs again.
        let _ = InboxSecrets::next_to(&rounds.locks);
        tokio::spawn(background::purge(rounds.store.clone(), rounds.locks.clone(), ttl));
        tokio::spawn(background::poll_other_processes(
            rounds.store.clone(),
            rounds.waiters.clone(),
            rounds.rings.clone(),
        ));
        tokio::spawn(rounds.locks.clone().listen(rounds.rings.clone()));
        Ok(rounds)
    }

    /// Marks this process as the asker of the rounds that it opens. Use it only where it runs in the person's
    /// own folder.
    pub fn with_asker_lock(self) -> Self {
        Self { asker: self.locks.register_asker().ok().map(Arc::new), ..self }
    }

    /// Returns a value that changes with every write to the store, by any process.
    pub async fn version(&self) -> Result<impl PartialEq + Copy + use<>, ApiError> {
        self.store.run(|store| Ok((store.version()?, store.own_changes()))).await
    }

    /// Returns the rounds that the inbox lists.
    pub async fn inbox_items(&self) -> Result<Vec<InboxItem>, ApiError> {
        inbox_items::list(&self.store, &self.locks).await
    }

    /// Fails while the store cannot be written.
    pub async fn check_health(&self) -> Result<(), ApiError> {
        self.store.run(Store::check_writable).await
    }

    /// Resolves when the store has failed and a command's round has moved to memory, where the inbox cannot see it.
    pub async fn moved_to_memory(&self) {
        self.store.moved_to_memory.notified().await;
    }
}
