//! Inserts and reads rounds, and changes their status.

use askpanel_core::round::{Closure, RoundEvent, RoundStatus};
use rusqlite::{OptionalExtension, Result, Row, named_params, params};

use super::file::Store;
use crate::store::rows::{EventData, NewRound, RoundContent, RoundRecord};
use crate::store::secret_hash::SecretHash;

pub(super) const RECORD_COLUMNS: &str = "status, expires_at, expects_receipt, asker, revision, status_revision, reopened, is_resumed, via, receipt, listing";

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

    /// Finds the latest round with this subject that has entries, and that was closed or whose answers failed.
    fn last_unfinished(&self, subject: SecretHash, now: i64) -> Result<Option<SecretHash>> {
        let sql = format!(
            "SELECT {RECORD_COLUMNS}, key FROM rounds WHERE subject = ?1 AND EXISTS (SELECT 1 FROM entries WHERE round = key) ORDER BY changed_at DESC"
        );
        let mut query = self.connection.prepare_cached(&sql)?;
        let rounds = query.query_map([subject.0], |row| {
            Ok((self.read_record(row, now)?.status, SecretHash(row.get("key")?)))
        })?;
        let is_unfinished = |(status, _): &(RoundStatus, SecretHash)| {
            matches!(status, RoundStatus::Closed(_) | RoundStatus::Failed)
        };
        Ok(rounds.collect::<Result<Vec<_>>>()?.into_iter().find(is_unfinished).map(|(_, key)| key))
    }

    pub fn add_answer_key(&self, key: SecretHash, answer_key: SecretHash) -> Result<()> {
        self.connection
            .execute("INSERT OR IGNORE INTO answer_keys VALUES (?1, ?2)", [answer_key.0, key.0])
            .map(drop)
    }

    /// Returns the key of the round that an answer key belongs to.
    pub fn round_for_answer_key(&self, answer_key: SecretHash) -> Result<Option<SecretHash>> {
        let mut query = self.connection.prepare_cached("SELECT round FROM answer_keys WHERE hash = ?1")?;
        query.query_row([answer_key.0], |row| row.get(0).map(SecretHash)).optional()
    }

    /// Reads a row that starts with [`RECORD_COLUMNS`]. The status accounts for an expiry or a dead asker,
    /// which may not have been written yet.
    pub(super) fn read_record(&self, row: &Row, now: i64) -> Result<RoundRecord> {
        let written_status =
            RoundStatus::from_word(&row.get::<_, String>(0)?).unwrap_or(RoundStatus::Answered);
        let (expires_at, asker): (i64, Option<String>) = (row.get(1)?, row.get(3)?);
        let has_died =
            !written_status.is_final() && asker.as_ref().is_some_and(|asker| !self.locks.is_held(asker));
        let closures = [(expires_at <= now, Closure::Expired), (has_died, Closure::AskerGone)];
        let status = closures
            .into_iter()
            .filter(|(has_come, _)| *has_come)
            .fold(written_status, |status, (_, closure)| {
                status.after(RoundEvent::Close(closure)).unwrap_or(status)
            });
        Ok(RoundRecord {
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

    pub fn record(&self, key: SecretHash, now: i64) -> Result<Option<RoundRecord>> {
        let mut query =
            self.connection.prepare_cached(&format!("SELECT {RECORD_COLUMNS} FROM rounds WHERE key = ?1"))?;
        query.query_row([key.0], |row| self.read_record(row, now)).optional()
    }

    pub fn content(&self, key: SecretHash) -> Result<Option<RoundContent>> {
        let sql = "SELECT dialect, request, answers, interview FROM contents JOIN rounds ON key = round WHERE round = ?1";
        let read = |row: &Row| {
            Ok(RoundContent {
                dialect: row.get(0)?,
                request: row.get(1)?,
                answers: row.get(2)?,
                interview: row.get(3)?,
            })
        };
        self.connection.prepare_cached(sql)?.query_row([key.0], read).optional()
    }

    pub fn answers(&self, key: SecretHash) -> Result<Option<String>> {
        let mut query = self.connection.prepare_cached("SELECT answers FROM contents WHERE round = ?1")?;
        Ok(query.query_row([key.0], |row| row.get(0)).optional()?.flatten())
    }

    /// Runs several reads in one transaction, so that they see the same state.
    pub fn in_snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _reading = self.connection.unchecked_transaction()?;
        read()
    }

    /// Applies an event to a round's status. Returns whether it was allowed: if several callers race, one wins.
    pub fn apply(&self, key: SecretHash, event: RoundEvent, data: &EventData, now: i64) -> Result<bool> {
        let transaction = self.begin()?;
        // Only an open round can be closed. A command that gives up just as answers arrive still acts on them.
        let is_due = |record: &RoundRecord| {
            record.status == RoundStatus::Open || !matches!(event, RoundEvent::Close(_))
        };
        let Some(status) =
            self.record(key, now)?.filter(is_due).and_then(|record| record.status.after(event))
        else {
            return Ok(false);
        };
        self.write_status(key, status, now)?;
        if let Some((answers, via)) = &data.answers {
            self.write_answers(key, Some((answers, via)))?;
        }
        transaction.execute("UPDATE rounds SET receipt = ?2 WHERE key = ?1", params![key.0, data.receipt])?;
        match status {
            RoundStatus::Open => {
                self.write_answers(key, None)?;
                transaction.execute("UPDATE rounds SET reopened = reopened + 1 WHERE key = ?1", [key.0])?;
                self.resend_entries(key, &data.entries)?;
            }
            RoundStatus::Done => self.delete_entries(key)?,
            RoundStatus::Answered if data.is_from_panel => self.delete_entries(key)?,
            RoundStatus::Answered
            | RoundStatus::AwaitingReceipt
            | RoundStatus::Failed
            | RoundStatus::Closed(_) => {}
        }
        transaction.commit().map(|()| true)
    }

    /// Writes a status, and restarts the round's time to live unless it is closed.
    pub(super) fn write_status(&self, key: SecretHash, status: RoundStatus, now: i64) -> Result<()> {
        let sql = "UPDATE rounds SET status = ?2, changed_at = ?3, expires_at = ?3 + ttl * ?4,
            revision = revision + 1, status_revision = revision + 1 WHERE key = ?1";
        let has_time = !matches!(status, RoundStatus::Closed(_));
        self.connection.prepare_cached(sql)?.execute(params![key.0, status.as_str(), now, has_time]).map(drop)
    }

    fn write_answers(&self, key: SecretHash, answers: Option<(&str, &str)>) -> Result<()> {
        let (answers, via) = answers.unzip();
        self.connection
            .execute("UPDATE contents SET answers = ?2 WHERE round = ?1", params![key.0, answers])?;
        self.connection.execute("UPDATE rounds SET via = ?2 WHERE key = ?1", params![key.0, via]).map(drop)
    }

    /// Stores answers that the person may still replace, if the round is open and has none. Returns whether it did.
    pub fn save_provisional_answers(
        &self,
        key: SecretHash,
        answers: &str,
        via: &str,
        now: i64,
    ) -> Result<bool> {
        let transaction = self.begin()?;
        if !self
            .record(key, now)?
            .is_some_and(|record| record.status == RoundStatus::Open && record.via.is_none())
        {
            return Ok(false);
        }
        self.write_answers(key, Some((answers, via)))?;
        transaction.commit().map(|()| true)
    }

    /// Replaces the interview, unless another call has changed it from `old`.
    pub fn update_interview(&self, key: SecretHash, old: &str, new: &str) -> Result<()> {
        let sql = "UPDATE rounds SET interview = ?3 WHERE key = ?1 AND interview = ?2";
        self.connection.execute(sql, params![key.0, old, new]).map(drop)
    }

    /// Makes the round expire at `time`, unless it expires sooner.
    pub fn expire_by(&self, key: SecretHash, time: i64) -> Result<()> {
        self.connection
            .execute(
                "UPDATE rounds SET expires_at = min(expires_at, ?2) WHERE key = ?1",
                params![key.0, time],
            )
            .map(drop)
    }
}
