//! [`Rounds`], one process's handle on the rounds of a store. Most of its methods are in the other files of
//! this folder.

use std::sync::Arc;
use std::time::Duration;

use askpanel_system::Failure;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::inbox_items::InboxItem;
use super::waiters::{Waiters, Watchers};
use super::{background, inbox_items};
use crate::api::ApiError;
use crate::store::{
    AskerLock, INBOX_LOCK, InboxSecrets, OnChange, SecretHash, Store, StoreLocation, TableShelf, now_ms,
};
use crate::telemetry::Gauges;

/// The default limit of a wait. Hosts time a tool call out after 30 seconds or more.
pub const MAX_WAIT: Duration = Duration::from_secs(25);
/// How many rounds may be open at once, unless a server is told otherwise.
pub const DEFAULT_MAX_OPEN: u32 = 10_000;
/// An inbox on another machine counts as running for this long after it has said so.
const INBOX_PRESENCE: Duration = Duration::from_secs(10);

/// The settings of `askpanel serve`, whose rounds have a record.
#[derive(Clone, Copy)]
pub struct Hosting {
    pub has_webhook: bool,
    pub max_open: u32,
}

#[derive(Clone)]
pub struct Rounds {
    pub store: Store,
    pub(super) waiters: Arc<Waiters>,
    pub(super) watchers: Arc<Watchers>,
    /// Changes when any process has changed a round.
    pub rings: watch::Sender<()>,
    /// Cancelling it ends every wait, as if its time were up.
    pub stopping: CancellationToken,
    pub(super) asker: Option<Arc<AskerLock>>,
    pub(super) hosting: Option<Hosting>,
    pub ttl: Duration,
}

impl Rounds {
    /// Opens the store, and starts the background tasks.
    pub async fn new(location: &StoreLocation, ttl: Duration) -> Result<Self, Failure> {
        let (waiters, rings) = (Arc::<Waiters>::default(), watch::Sender::default());
        let on_change: OnChange = {
            let (waiters, rings) = (waiters.clone(), rings.clone());
            Arc::new(move |key| {
                key.into_iter().for_each(|key| waiters.wake(key));
                rings.send_replace(());
            })
        };
        let store = Store::open(location, on_change.clone()).await?;
        // This migrates an inbox secret that is still in plain text, even if the inbox never runs again.
        let _ = InboxSecrets::next_to(&store.locks);
        tokio::spawn(background::purge(store.clone(), ttl));
        tokio::spawn(background::poll_other_processes(store.clone(), waiters.clone()));
        tokio::spawn(store.locks.clone().listen(on_change));
        let (watchers, stopping) = Default::default();
        Ok(Self { store, waiters, watchers, rings, stopping, asker: None, hosting: None, ttl })
    }

    /// Marks this process as the asker of the rounds that it opens. Use it only where it runs in the person's
    /// own folder.
    pub fn with_asker_lock(self) -> Self {
        Self { asker: self.store.locks.register_asker().ok().map(Arc::new), ..self }
    }

    pub fn hosted(self, hosting: Hosting) -> Self {
        Self { hosting: Some(hosting), ..self }
    }

    /// Returns the rounds that the inbox lists.
    pub async fn inbox_items(&self) -> Result<Vec<InboxItem>, ApiError> {
        inbox_items::list(&self.store).await
    }

    /// Across machines there are no locks. So a running inbox keeps its link for paired devices here.
    fn inbox_presence(&self) -> (TableShelf, SecretHash) {
        (self.store.shelf("inbox-link-1", INBOX_PRESENCE), "inbox".into())
    }

    pub async fn announce_inbox(&self, paired_link: &str) -> Result<(), ApiError> {
        let (shelf, key) = self.inbox_presence();
        shelf.write(key, &paired_link).await
    }

    pub async fn announced_inbox(&self) -> Result<Option<String>, ApiError> {
        let (shelf, key) = self.inbox_presence();
        shelf.get(key).await
    }

    pub async fn is_inbox_running(&self) -> Result<bool, ApiError> {
        Ok(self.store.locks.is_held(INBOX_LOCK) || self.announced_inbox().await?.is_some())
    }

    pub async fn gauges(&self) -> Gauges {
        let (open, pending) = tokio::join!(self.store.count_open(now_ms()), self.store.count_webhooks());
        Gauges {
            open_rounds: open.ok(),
            awaited_rounds: self.waiters.awaited().len() as i64,
            pending_webhooks: pending.ok(),
        }
    }
}
