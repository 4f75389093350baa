//! The life of a round, for every way of serving it: open, look up, answer, wait.

pub mod files;
mod store;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use askpanel_core::internal::{Dialect, Interview, Request, read_delivered};
use askpanel_core::read_answers;
use axum::http::StatusCode;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use store::{NewRound, Store, WITHDRAWN};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep};

use crate::failure::Failure;
use crate::output;
use crate::refusal::Refusal;

const MAX_OPEN_ROUNDS: i64 = 10_000;
/// Hosts give up on a tool call after 30 seconds or more.
pub const MAX_WAIT: Duration = Duration::from_secs(25);
/// Another process may take the answers, so waiting has to look.
const POLL: Duration = Duration::from_millis(50);
/// A browser opens six connections to a server, and a submit must never wait for one of them.
const MAX_WATCHERS: usize = 3;
const PURGE_EVERY: Duration = Duration::from_secs(60);

/// How answers came. Whoever holds a token can answer, so this is kept and handed back.
#[derive(Clone, Copy)]
pub enum Via {
    Http,
    Tool,
    /// `is_provisional` where the client seems to have declined by itself. A submit may replace that.
    Elicitation {
        is_provisional: bool,
    },
}

pub struct Round {
    pub request: Request,
    pub expires_at: i64,
    pub interview: Option<Interview>,
    /// `None` while the round is open.
    pub submission: Option<Submission>,
}

pub struct Submission {
    pub answers: Value,
    /// The name of a [`Via`].
    pub via: String,
    /// A submit may still replace these answers.
    pub is_provisional: bool,
}

impl Round {
    /// `{pending: true}`, or `{pending: false, answers, via, reply?}`; either with `declinedTooFast` where that holds.
    pub fn state(&self) -> Value {
        let mut state = match &self.submission {
            Some(Submission { answers, via, .. }) => {
                json!({ "pending": false, "answers": answers, "via": via })
            }
            None => json!({ "pending": true }),
        };
        if let Some(Submission { answers, .. }) =
            self.submission.as_ref().filter(|_| self.request.dialect() != Dialect::AskSet)
        {
            state["reply"] =
                self.request.reply(&read_delivered(&self.request.set, answers).unwrap_or_default());
        }
        if let Some(interview) =
            self.standing_interview().filter(|interview| !interview.declined_too_fast.is_empty())
        {
            state["declinedTooFast"] = json!(interview.declined_too_fast);
        }
        state
    }

    /// The answers, once nothing can replace them.
    pub fn final_answers(&self) -> Option<&Value> {
        self.submission
            .as_ref()
            .filter(|submission| !submission.is_provisional)
            .map(|submission| &submission.answers)
    }

    /// The interview, unless answers that came another way have replaced it.
    pub fn standing_interview(&self) -> Option<&Interview> {
        self.interview
            .as_ref()
            .filter(|_| self.submission.as_ref().is_none_or(|submission| submission.via == "elicitation"))
    }
}

#[derive(Clone)]
pub struct Rounds {
    store: Arc<Mutex<Store>>,
    /// A permit for each panel whose question is being held.
    watchers: Arc<Semaphore>,
    pub ttl: Duration,
}

pub fn now_ms() -> i64 {
    chrono::Utc::now().timestamp_millis()
}

pub fn milliseconds(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Rounds {
    /// `None` keeps rounds in memory. Expired ones are purged for as long as the runtime lives.
    pub fn new(path: Option<&Path>, ttl: Duration) -> Result<Self, Failure> {
        let name = path.map_or("in memory".into(), Path::to_string_lossy);
        let store = Store::open(path)
            .map_err(|error| Failure::Other(format!("could not open the store {name}: {error}")))?;
        let rounds = Self {
            store: Arc::new(Mutex::new(store)),
            watchers: Arc::new(Semaphore::new(MAX_WATCHERS)),
            ttl,
        };
        let purger = rounds.clone();
        tokio::spawn(async move {
            loop {
                if let Err(refusal) = purger.with_store("", |store, _| store.purge(now_ms())).await {
                    output::message(&format!("warning: could not purge: {}", refusal.errors.concat()));
                }
                let _ = tokio::task::spawn_blocking(|| files::purge(now_ms())).await;
                sleep(ttl.clamp(Duration::from_secs(1), PURGE_EVERY)).await;
            }
        });
        Ok(rounds)
    }

    /// Returns the new round's token.
    pub async fn open(&self, request: &Request, interview: Option<&Interview>) -> Result<String, Refusal> {
        let mut secret = [0; 24];
        getrandom::fill(&mut secret).map_err(Refusal::internal)?;
        let token = BASE64_URL_SAFE_NO_PAD.encode(secret);
        // A patch may be too large for a page, or no text; whoever opened the round makes its reply.
        let (request, dialect) = match request.to_value().filter(|_| request.dialect() != Dialect::Patch) {
            Some(source) => (source.to_string(), request.dialect()),
            None => (request.set.as_value().to_string(), Dialect::AskSet),
        };
        let opened_at = now_ms();
        let round = NewRound {
            request,
            dialect: dialect.as_str(),
            interview: interview.map(|interview| json!(interview).to_string()),
            opened_at,
            expires_at: opened_at.saturating_add(milliseconds(self.ttl)),
        };
        if !self.with_store(&token, move |store, key| store.insert(key, &round, MAX_OPEN_ROUNDS)).await? {
            let reason = format!(
                "the limit of {MAX_OPEN_ROUNDS} open rounds is reached; wait for some to be answered or to expire"
            );
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, reason));
        }
        Ok(token)
    }

    pub async fn get(&self, token: &str) -> Result<Round, Refusal> {
        let unknown = || {
            Refusal::new(
                StatusCode::NOT_FOUND,
                "no round has this token; check that it is whole, or ask again",
            )
        };
        let row = self.with_store(token, Store::get).await?.ok_or_else(unknown)?;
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
        Ok(Round {
            request: Request::from_value(request, Dialect::from_word(&row.dialect))
                .map_err(Refusal::internal)?,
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
    pub async fn submit(&self, token: &str, answers: &Value, via: Via) -> Result<Round, Refusal> {
        let set = self.get(token).await?.request.set;
        let answers = read_answers(&set, answers)
            .map_err(|report| Refusal::of(StatusCode::UNPROCESSABLE_ENTITY, "", report))?;
        let answers = json!(answers);
        let (name, is_provisional) = match via {
            Via::Http => ("http", false),
            Via::Tool => ("tool", false),
            Via::Elicitation { is_provisional } => ("elicitation", is_provisional),
        };
        let text = answers.to_string();
        self.with_store(token, move |store, key| store.finish(key, &text, name, is_provisional)).await?;
        let round = self.get(token).await?;
        // The same answers again are a retry whose first reply was lost.
        if round.submission.as_ref().is_none_or(|stored| stored.answers != answers) {
            return Err(Refusal::new(StatusCode::CONFLICT, "this round has other answers already"));
        }
        Ok(round)
    }

    pub async fn advance(&self, token: &str, old: &Interview, new: &Interview) -> Result<(), Refusal> {
        let [old, new] = [old, new].map(|interview| json!(interview).to_string());
        self.with_store(token, move |store, key| store.advance(key, &old, &new)).await
    }

    /// The round once it is answered, or as it is after `timeout`, which is capped at [`MAX_WAIT`].
    pub async fn wait(&self, token: &str, timeout: Duration) -> Result<Round, Refusal> {
        self.stays_open(token, timeout).await?;
        self.get(token).await
    }

    /// Whether the round is still open after `timeout`. It returns as soon as it is not.
    async fn stays_open(&self, token: &str, timeout: Duration) -> Result<bool, Refusal> {
        let deadline = Instant::now() + timeout.min(MAX_WAIT);
        while self.with_store(token, |store, key| store.is_open(key, now_ms())).await? {
            if Instant::now() >= deadline {
                return Ok(true);
            }
            sleep(POLL).await;
        }
        Ok(false)
    }

    /// For an open panel: `{pending, answers?, withdrawn?}`. It waits only while few other panels do.
    pub async fn watch(&self, token: &str, timeout: Duration) -> Result<Value, Refusal> {
        let permit = self.watchers.try_acquire();
        if self.stays_open(token, if permit.is_ok() { timeout } else { Duration::ZERO }).await? {
            return Ok(json!({ "pending": true }));
        }
        let via = self.with_store(token, Store::get).await?.and_then(|row| row.via);
        match (via.as_deref(), self.get(token).await) {
            (Some(WITHDRAWN), _) => Ok(json!({ "pending": false, "withdrawn": true })),
            (Some(_), Err(Refusal { status: StatusCode::GONE, .. })) => Ok(json!({ "pending": false })),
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
    pub async fn withdraw(&self, token: &str) -> Result<(), Refusal> {
        self.with_store(token, |store, key| store.withdraw(key, now_ms())).await
    }

    /// Runs off the async threads, as a commit waits for the disk. `work` gets the token's key.
    async fn with_store<T: Send + 'static>(
        &self,
        token: &str,
        work: impl FnOnce(&Store, &[u8]) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (store, key) = (self.store.clone(), Sha256::digest(token));
        let work = move || work(&store.lock().unwrap_or_else(PoisonError::into_inner), &key);
        tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)?.map_err(Refusal::internal)
    }
}
