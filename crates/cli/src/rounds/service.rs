//! The rounds of one store, as one process has them. Its methods are in the files beside this one.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::inbox_keys::InboxKeys;
use super::overview::{self, Listed};
use super::presence::{Asker, Presence};
use super::shared_store::SharedStore;
use super::store::Store;
use super::upkeep;
use super::waiters::{Waiters, Watchers};
use crate::failure::Failure;
use crate::refusal::Refusal;

/// Hosts give up on a tool call after 30 seconds or more.
pub const MAX_WAIT: Duration = Duration::from_secs(25);

#[derive(Clone)]
pub struct Rounds {
    pub(super) store: SharedStore,
    pub(super) waiters: Arc<Waiters>,
    pub(super) watchers: Arc<Watchers>,
    pub presence: Presence,
    pub(super) asker: Option<Arc<Asker>>,
    pub ttl: Duration,
}

impl Rounds {
    /// `None` keeps rounds in memory. Expired ones are purged for as long as the runtime lives.
    pub fn new(path: Option<&Path>, ttl: Duration) -> Result<Self, Failure> {
        let store = Store::open(path)?;
        let rounds = Self {
            presence: store.presence.clone(),
            store: SharedStore::new(store),
            waiters: Arc::default(),
            watchers: Arc::default(),
            asker: None,
            ttl,
        };
        // Whichever askpanel comes first does away with a secret in plain text.
        let _ = InboxKeys::beside(&rounds.presence);
        tokio::spawn(upkeep::purge(rounds.store.clone(), rounds.presence.clone(), ttl));
        tokio::spawn(upkeep::follow_other_processes(rounds.store.clone(), rounds.waiters.clone()));
        Ok(rounds)
    }

    /// For a process that is itself the one who waits, and so runs in the person's own folder.
    pub fn with_asker(self) -> Self {
        Self { asker: self.presence.join().ok().map(Arc::new), ..self }
    }

    /// Changes with every write, by any process.
    pub async fn version(&self) -> Result<impl PartialEq + Copy + use<>, Refusal> {
        self.store.run(|store| Ok((store.version()?, store.own_changes()))).await
    }

    /// For the inbox.
    pub async fn overview(&self) -> Result<Vec<Listed>, Refusal> {
        overview::of(&self.store, &self.presence).await
    }

    /// Fails while the store cannot be written.
    pub async fn check_health(&self) -> Result<(), Refusal> {
        self.store.run(Store::try_writing).await
    }

    /// Resolves when a command's round has left a store that failed, and so is no longer in the inbox.
    pub async fn moved_to_memory(&self) {
        self.store.moved_to_memory.notified().await;
    }
}
