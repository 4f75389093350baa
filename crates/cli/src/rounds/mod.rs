//! The life of a round, for every way of serving it: open, look up, answer, wait.

mod access;
mod clock;
pub mod files;
mod inbox_keys;
mod key;
mod listing;
mod overview;
pub mod presence;
mod round;
mod shared_store;
mod store;
mod upkeep;
mod waiters;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use askpanel_core::internal::{Dialect, Interview, Request};
use askpanel_core::{Source, read_answers};
use axum::http::StatusCode;
pub use clock::{milliseconds, now_ms};
pub use inbox_keys::InboxKeys;
use key::answer_key_from;
pub use key::{Holder, Key, Pass, new_secret};
use listing::Listing;
pub use listing::Purpose;
pub use overview::Listed;
use presence::{Asker, Presence};
pub use round::{Round, Submission, Via};
use serde_json::{Value, json};
use shared_store::SharedStore;
use store::{NewRound, Store, WITHDRAWN};
use tokio::sync::Semaphore;
use tokio::time::{self, Instant};
use waiters::Waiters;

use crate::failure::Failure;
use crate::refusal::Refusal;

const MAX_OPEN_ROUNDS: i64 = 10_000;
/// Hosts give up on a tool call after 30 seconds or more.
pub const MAX_WAIT: Duration = Duration::from_secs(25);
/// A browser opens six connections to a server, and a submit must never wait for one of them.
const MAX_WATCHERS: usize = 3;

/// What a round is opened with, beside its request.
#[derive(Default)]
pub struct Terms {
    pub purpose: Purpose,
    pub interview: Option<Interview>,
    /// The client whose chat widget may answer it, though it is an approval.
    pub widget_host: Option<String>,
}

impl From<Purpose> for Terms {
    fn from(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

/// The two secrets of a new round. The store has only their hashes.
pub struct Opened {
    pub token: String,
    pub answer_key: String,
}

#[derive(Clone)]
pub struct Rounds {
    store: SharedStore,
    waiters: Arc<Waiters>,
    /// A permit for each panel whose question is being held.
    watchers: Arc<Semaphore>,
    pub presence: Presence,
    asker: Option<Arc<Asker>>,
    pub ttl: Duration,
}

impl Rounds {
    /// `None` keeps rounds in memory. Expired ones are purged for as long as the runtime lives.
    pub fn new(path: Option<&Path>, ttl: Duration) -> Result<Self, Failure> {
        let name = path.map_or("in memory".into(), Path::to_string_lossy);
        let store = Store::open(path)
            .map_err(|error| Failure::Other(format!("could not open the store {name}: {error}")))?;
        let rounds = Self {
            store: SharedStore::new(store),
            waiters: Arc::default(),
            watchers: Arc::new(Semaphore::new(MAX_WATCHERS)),
            presence: Presence::beside(path),
            asker: None,
            ttl,
        };
        // Whichever askpanel comes first does away with a secret in plain text.
        let _ = InboxKeys::beside(&rounds.presence);
        tokio::spawn(upkeep::purge(rounds.store.clone(), rounds.presence.clone(), ttl));
        tokio::spawn(upkeep::follow_other_processes(rounds.store.clone(), rounds.waiters.clone()));
        Ok(rounds)
    }

    /// For a process that is itself the one who waits. If it dies, the inbox says so of its rounds.
    pub fn with_asker(self) -> Self {
        Self { asker: self.presence.join().ok().map(Arc::new), ..self }
    }

    pub async fn open(&self, request: &Request, terms: impl Into<Terms>) -> Result<Opened, Refusal> {
        let Terms { purpose, interview, widget_host } = terms.into();
        let (token, opened_at) = (new_secret().map_err(Refusal::internal)?, now_ms());
        let mut listing = Listing::new(request, purpose, opened_at);
        (listing.asker, listing.widget_host) =
            (self.asker.as_ref().map(|asker| asker.name.clone()), widget_host);
        let answer_key = if listing.is_approval {
            new_secret().map_err(Refusal::internal)?
        } else {
            answer_key_from(&token)
        };
        // A patch may be no text, or have its files' sources beside it. Then whoever opened the round makes its reply.
        let is_own_patch = request.dialect() == Dialect::Patch && purpose != Purpose::Posted;
        let (mut request, dialect) = match request.to_value().filter(|_| !is_own_patch) {
            Some(source) => (source, request.dialect()),
            None => (request.set.as_value().clone(), Dialect::AskSet),
        };
        // The hook's own page gets the rest of the file from the hook.
        if let Some(Value::Object(file)) =
            request.pointer_mut("/asks/0/spec/files/0").filter(|_| purpose == Purpose::Edit)
        {
            file.shift_remove("source");
        }
        let round = NewRound {
            answer_key: Key::from(&answer_key).0,
            listing: json!(listing).to_string(),
            request: request.to_string(),
            dialect: dialect.as_str(),
            interview: interview.map(|interview| json!(interview).to_string()),
            opened_at,
            expires_at: opened_at.saturating_add(milliseconds(self.ttl)),
        };
        if !self
            .with_store((&token).into(), move |store, key| store.insert(key, &round, MAX_OPEN_ROUNDS))
            .await?
        {
            let reason = format!(
                "the limit of {MAX_OPEN_ROUNDS} open rounds is reached; wait for some to be answered or to expire"
            );
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        Ok(Opened { token, answer_key })
    }

    pub async fn get(&self, key: impl Into<Key>) -> Result<Round, Refusal> {
        let key = key.into();
        let unknown = || {
            Refusal::new(
                StatusCode::NOT_FOUND,
                "no round has this token; check that it is whole, or ask again",
            )
        };
        let row = self.with_store(key, Store::get).await?.ok_or_else(unknown)?;
        let request = row.request.filter(|_| row.expires_at > now_ms());
        let request = request.ok_or_else(|| {
            let reason = match row.via.as_deref() {
                None => "this round has expired; ask again",
                Some(WITHDRAWN) => "this round was withdrawn",
                Some(_) => "this round was answered and has since expired, so its answers are no longer kept",
            };
            Refusal::new(StatusCode::GONE, reason)
        })?;
        let answers =
            row.answers.as_deref().map(serde_json::from_str).transpose().map_err(Refusal::internal)?;
        // Not through `parse`: written out again, a request may be a little over the size limit.
        let request = serde_json::from_str(&request).map_err(Refusal::internal)?;
        let listing = Listing::read(row.listing.as_deref());
        Ok(Round {
            purpose: listing.purpose,
            is_approval: listing.is_approval,
            widget_host: listing.widget_host,
            request: Request::from_value(request, Dialect::from_word(&row.dialect))
                .map_err(Refusal::internal)?
                .claimed_by(Source::read(&listing.claimed_source))
                .asked_by(Source::read(&listing.source)),
            expires_at: row.expires_at,
            interview: row
                .interview
                .as_deref()
                .map(serde_json::from_str)
                .transpose()
                .map_err(Refusal::internal)?,
            submission: answers.zip(row.via).map(|(answers, via)| Submission {
                answers,
                via,
                is_provisional: row.is_provisional,
            }),
        })
    }

    /// Takes `{answers}` or a list of them. It returns once they are durable.
    pub async fn submit(&self, pass: Pass, answers: &Value, via: Via) -> Result<Round, Refusal> {
        let (key, mut round) = (pass.key, self.get_to_answer(pass).await?);
        let answers = read_answers(&round.request.set, answers)
            .map_err(|report| Refusal::of(StatusCode::UNPROCESSABLE_ENTITY, "", report))?;
        let (answers, is_provisional) =
            (json!(answers), matches!(via, Via::Elicitation { is_provisional: true }));
        let text = answers.to_string();
        if self
            .with_store(key, move |store, key| store.finish(key, &text, via.name(), is_provisional, now_ms()))
            .await?
        {
            self.waiters.wake(key);
            round.submission = Some(Submission { answers, via: via.name().to_owned(), is_provisional });
            return Ok(round);
        }
        let round = self.get(key).await?;
        // The same answers again are a retry whose first reply was lost.
        if round.submission.as_ref().is_none_or(|stored| stored.answers != answers) {
            return Err(Refusal::new(StatusCode::CONFLICT, "this round has other answers already"));
        }
        Ok(round)
    }

    pub async fn advance(
        &self,
        key: impl Into<Key>,
        old: &Interview,
        new: &Interview,
    ) -> Result<(), Refusal> {
        let key = key.into();
        let [old, new] = [old, new].map(|interview| json!(interview).to_string());
        self.with_store(key, move |store, key| store.advance(key, &old, &new)).await
    }

    /// The round once it is answered, or as it is after `timeout`.
    pub async fn wait(&self, key: impl Into<Key>, timeout: Duration) -> Result<Round, Refusal> {
        let key = key.into();
        self.stays_open(key, timeout).await?;
        self.get(key).await
    }

    /// Whether the round is still open after `timeout`. It returns as soon as it is not.
    async fn stays_open(&self, key: Key, timeout: Duration) -> Result<bool, Refusal> {
        let (deadline, mut news) = (Instant::now() + timeout, self.waiters.join(key));
        while let Some(expires_at) =
            self.with_store(key, |store, key| store.open_until(key, now_ms())).await?
        {
            let left = deadline.saturating_duration_since(Instant::now());
            let until_expiry = Duration::from_millis(expires_at.abs_diff(now_ms()));
            if time::timeout(left.min(until_expiry), news.changed()).await.is_err() && left <= until_expiry {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For an open panel: `{pending, answers?, withdrawn?}`. It waits only while few other panels do.
    pub async fn watch(&self, Pass { key, holder }: Pass, timeout: Duration) -> Result<Value, Refusal> {
        let permit = self.watchers.try_acquire();
        if self.stays_open(key, if permit.is_ok() { timeout.min(MAX_WAIT) } else { Duration::ZERO }).await? {
            return Ok(json!({ "pending": true }));
        }
        let via = self.with_store(key, Store::get).await?.and_then(|row| row.via);
        match (via.as_deref(), self.get(key).await) {
            (Some(WITHDRAWN), _) => Ok(json!({ "pending": false, "withdrawn": true })),
            (Some(_), Err(Refusal { status: StatusCode::GONE, .. })) => Ok(json!({ "pending": false })),
            (_, Ok(round)) if holder == Holder::Asker && round.purpose == Purpose::Review => {
                Ok(round.state())
            }
            (_, round) => Ok(match round?.final_answers() {
                Some(answers) => json!({ "pending": false, "answers": answers }),
                None => json!({ "pending": true }),
            }),
        }
    }

    pub fn is_watched(&self) -> bool {
        self.watchers.available_permits() < MAX_WATCHERS
    }

    /// Calls the round off, unless it has answers.
    pub async fn withdraw(&self, key: impl Into<Key>) -> Result<(), Refusal> {
        let key = key.into();
        self.with_store(key, |store, key| store.withdraw(key, now_ms())).await?;
        self.waiters.wake(key);
        Ok(())
    }

    /// Withdraws it, and says how it stands: `{pending: false}`, with `withdrawn` or with answers that came first.
    pub async fn cancel(&self, pass: Pass) -> Result<Value, Refusal> {
        self.withdraw(pass.key).await?;
        self.watch(pass, Duration::ZERO).await
    }

    /// Overwrites what the store has of a round.
    pub async fn erase(&self, key: impl Into<Key>) -> Result<(), Refusal> {
        self.with_store(key.into(), |store, key| {
            store.expire_by(key, now_ms()).and_then(|()| store.purge(now_ms()))
        })
        .await
    }

    /// Keeps a round for this long at most.
    pub async fn keep_for(&self, key: impl Into<Key>, time: Duration) -> Result<(), Refusal> {
        self.with_store(key.into(), move |store, key| store.expire_by(key, now_ms() + milliseconds(time)))
            .await
    }

    /// Changes with every write, by any process.
    pub async fn version(&self) -> Result<(i64, u64), Refusal> {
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

    async fn with_store<T: Send + 'static>(
        &self,
        key: Key,
        work: impl FnOnce(&Store, &[u8]) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.store.run(move |store| work(store, &key.0)).await
    }
}
