//! A round's row, from being opened to its last status.

use std::sync::Arc;

use askpanel_core::AskSet;
use askpanel_core::internal::{Closure, RoundEvent, RoundStatus};
use rusqlite::{OptionalExtension, Result, Row, named_params, params};
use serde_json::Value;

use super::file::Store;
use crate::rounds::key::Key;

#[derive(Clone)]
pub struct NewRound {
    pub key: Key,
    pub answer_key: Key,
    /// The listing, the dialect and the request. A round that is asked elsewhere has none, and only keeps its entries here.
    pub content: Option<(String, &'static str, Arc<str>)>,
    pub set: Arc<AskSet>,
    pub interview: Option<String>,
    pub opened_at: i64,
    pub ttl: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub subject: Option<Key>,
    /// To start from, unless an earlier round on the subject has left any.
    pub entries: Value,
    pub revision: i64,
}

/// All of a round that is small.
pub struct Head {
    /// As it is by now, whether or not that has been written.
    pub status: RoundStatus,
    pub(super) written_status: RoundStatus,
    pub expires_at: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub revision: i64,
    pub status_revision: i64,
    pub reopened: i64,
    pub is_resumed: bool,
    pub via: Option<String>,
    pub receipt: Option<String>,
    pub listing: Option<String>,
}

pub struct Content {
    pub dialect: String,
    pub request: String,
    pub answers: Option<String>,
    pub interview: Option<String>,
}

/// What an event brings along.
#[derive(Default)]
pub struct Change {
    /// With how they came.
    pub answers: Option<(String, &'static str)>,
    pub receipt: Option<String>,
    /// Whether the answers are those of a panel, so that its entries have served.
    pub is_from_panel: bool,
    /// For a round that is open again.
    pub entries: Value,
}

pub(super) const HEAD: &str = "status, expires_at, expects_receipt, asker, revision, status_revision, reopened, is_resumed, via, receipt, listing";

impl Store {
    /// Adds a round, unless `max_open` are open. Returns whether it did.
    pub fn insert(&self, round: &NewRound, max_open: i64) -> Result<bool> {
        let sql = "INSERT INTO rounds (key, status, changed_at, expires_at, ttl, expects_receipt, asker, subject, revision, listing, interview)
            SELECT :key, 'open', :now, :now + :ttl, :ttl, :expects_receipt, :asker, :subject, :revision, :listing, :interview
            WHERE (SELECT count(*) FROM rounds WHERE status = 'open' AND expires_at > :now) < :max_open";
        let values = named_params! {
            ":key": round.key.0,
            ":now": round.opened_at,
            ":ttl": round.ttl,
            ":expects_receipt": round.expects_receipt,
            ":asker": round.asker,
            ":subject": round.subject.map(|subject| subject.0),
            ":revision": round.revision,
            ":listing": round.content.as_ref().map(|(listing, ..)| listing),
            ":interview": round.interview,
            ":max_open": max_open,
        };
        let transaction = self.begin()?;
        if transaction.prepare_cached(sql)?.execute(values)? == 0 {
            return Ok(false);
        }
        if let Some((_, dialect, request)) = &round.content {
            transaction.execute(
                "INSERT INTO contents VALUES (?1, ?2, ?3, NULL)",
                params![round.key.0, dialect, &**request],
            )?;
        }
        self.add_answer_key(round.key, round.answer_key)?;
        let earlier = round
            .subject
            .map(|subject| self.last_unfinished(subject, round.opened_at))
            .transpose()?
            .flatten();
        self.resume(round.key, earlier, &round.entries, &round.set)?;
        transaction.commit().map(|()| true)
    }

    /// The latest round on a subject that has entries, and whose answers never came or were not acted on.
    fn last_unfinished(&self, subject: Key, now: i64) -> Result<Option<Key>> {
        let sql = format!(
            "SELECT {HEAD}, key FROM rounds WHERE subject = ?1 AND EXISTS (SELECT 1 FROM entries WHERE round = key) ORDER BY changed_at DESC"
        );
        let mut query = self.connection.prepare_cached(&sql)?;
        let rounds = query
            .query_map([subject.0], |row| Ok((self.read_head(row, now)?.status, Key(row.get("key")?))))?;
        let is_unfinished =
            |(status, _): &(RoundStatus, Key)| matches!(status, RoundStatus::Closed(_) | RoundStatus::Failed);
        Ok(rounds.collect::<Result<Vec<_>>>()?.into_iter().find(is_unfinished).map(|(_, key)| key))
    }

    pub fn add_answer_key(&self, key: Key, answer_key: Key) -> Result<()> {
        self.connection
            .execute("INSERT OR IGNORE INTO answer_keys VALUES (?1, ?2)", [answer_key.0, key.0])
            .map(drop)
    }

    /// The round that an answer key opens.
    pub fn round_of(&self, answer_key: Key) -> Result<Option<Key>> {
        let mut query = self.connection.prepare_cached("SELECT round FROM answer_keys WHERE hash = ?1")?;
        query.query_row([answer_key.0], |row| row.get(0).map(Key)).optional()
    }

    /// Takes a row that starts with the columns of [`HEAD`]. Nobody writes that time has run out, or that a process has died.
    pub(super) fn read_head(&self, row: &Row, now: i64) -> Result<Head> {
        let written_status =
            RoundStatus::from_word(&row.get::<_, String>(0)?).unwrap_or(RoundStatus::Answered);
        let (expires_at, asker): (i64, Option<String>) = (row.get(1)?, row.get(3)?);
        let has_died =
            !written_status.is_final() && asker.as_ref().is_some_and(|asker| !self.presence.is_held(asker));
        let closures = [(expires_at <= now, Closure::Expired), (has_died, Closure::AskerGone)];
        let status = closures
            .into_iter()
            .filter(|(has_come, _)| *has_come)
            .fold(written_status, |status, (_, closure)| {
                status.after(RoundEvent::Close(closure)).unwrap_or(status)
            });
        Ok(Head {
            status,
            written_status,
            expires_at,
            expects_receipt: row.get(2)?,
            asker,
            revision: row.get(4)?,
            status_revision: row.get(5)?,
            reopened: row.get(6)?,
            is_resumed: row.get(7)?,
            via: row.get(8)?,
            receipt: row.get(9)?,
            listing: row.get(10)?,
        })
    }

    pub fn head(&self, key: Key, now: i64) -> Result<Option<Head>> {
        let mut query =
            self.connection.prepare_cached(&format!("SELECT {HEAD} FROM rounds WHERE key = ?1"))?;
        query.query_row([key.0], |row| self.read_head(row, now)).optional()
    }

    pub fn content(&self, key: Key) -> Result<Option<Content>> {
        let sql = "SELECT dialect, request, answers, interview FROM contents JOIN rounds ON key = round WHERE round = ?1";
        let read = |row: &Row| {
            Ok(Content {
                dialect: row.get(0)?,
                request: row.get(1)?,
                answers: row.get(2)?,
                interview: row.get(3)?,
            })
        };
        self.connection.prepare_cached(sql)?.query_row([key.0], read).optional()
    }

    pub fn answers(&self, key: Key) -> Result<Option<String>> {
        let mut query = self.connection.prepare_cached("SELECT answers FROM contents WHERE round = ?1")?;
        Ok(query.query_row([key.0], |row| row.get(0)).optional()?.flatten())
    }

    /// Has several reads see one moment.
    pub fn at_once<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _reading = self.connection.unchecked_transaction()?;
        read()
    }

    /// The only way in which a status changes. Returns whether the event could happen: of many racers, one wins.
    pub fn apply(&self, key: Key, event: RoundEvent, change: &Change, now: i64) -> Result<bool> {
        let transaction = self.begin()?;
        // A command that gives up just as answers come still acts on them, and sends their receipt.
        let is_due = |head: &Head| head.status == RoundStatus::Open || !matches!(event, RoundEvent::Close(_));
        let Some(status) = self.head(key, now)?.filter(is_due).and_then(|head| head.status.after(event))
        else {
            return Ok(false);
        };
        self.write_status(key, status, now)?;
        if let Some((answers, via)) = &change.answers {
            self.write_answers(key, Some((answers, via)))?;
        }
        transaction
            .execute("UPDATE rounds SET receipt = ?2 WHERE key = ?1", params![key.0, change.receipt])?;
        match status {
            RoundStatus::Open => {
                self.write_answers(key, None)?;
                transaction.execute("UPDATE rounds SET reopened = reopened + 1 WHERE key = ?1", [key.0])?;
                self.send_entries_anew(key, &change.entries)?;
            }
            RoundStatus::Done => self.delete_entries(key)?,
            RoundStatus::Answered if change.is_from_panel => self.delete_entries(key)?,
            RoundStatus::Answered
            | RoundStatus::AwaitingReceipt
            | RoundStatus::Failed
            | RoundStatus::Closed(_) => {}
        }
        transaction.commit().map(|()| true)
    }

    /// The time to answer, or to fetch the answers, starts anew.
    pub(super) fn write_status(&self, key: Key, status: RoundStatus, now: i64) -> Result<()> {
        let sql = "UPDATE rounds SET status = ?2, changed_at = ?3, expires_at = ?3 + ttl * ?4,
            revision = revision + 1, status_revision = revision + 1 WHERE key = ?1";
        let has_time = !matches!(status, RoundStatus::Closed(_));
        self.connection.prepare_cached(sql)?.execute(params![key.0, status.as_str(), now, has_time]).map(drop)
    }

    fn write_answers(&self, key: Key, answers: Option<(&str, &str)>) -> Result<()> {
        let (answers, via) = answers.unzip();
        self.connection
            .execute("UPDATE contents SET answers = ?2 WHERE round = ?1", params![key.0, answers])?;
        self.connection.execute("UPDATE rounds SET via = ?2 WHERE key = ?1", params![key.0, via]).map(drop)
    }

    /// Notes answers that a person may still replace, in a round that is open and has none. Returns whether it did.
    pub fn note_provisional(&self, key: Key, answers: &str, via: &str, now: i64) -> Result<bool> {
        let transaction = self.begin()?;
        if !self.head(key, now)?.is_some_and(|head| head.status == RoundStatus::Open && head.via.is_none()) {
            return Ok(false);
        }
        self.write_answers(key, Some((answers, via)))?;
        transaction.commit().map(|()| true)
    }

    /// Replaces the interview, unless another call has moved it on from `old`.
    pub fn advance(&self, key: Key, old: &str, new: &str) -> Result<()> {
        let sql = "UPDATE rounds SET interview = ?3 WHERE key = ?1 AND interview = ?2";
        self.connection.execute(sql, params![key.0, old, new]).map(drop)
    }

    /// Brings the end of a round's time forward.
    pub fn expire_by(&self, key: Key, time: i64) -> Result<()> {
        self.connection
            .execute(
                "UPDATE rounds SET expires_at = min(expires_at, ?2) WHERE key = ?1",
                params![key.0, time],
            )
            .map(drop)
    }
}
