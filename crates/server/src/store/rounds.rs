//! Adds rounds, and reads them.

use std::collections::HashMap;

use askpanel_core::round::{Closure, RoundEvent, RoundStatus};

use super::batch::{Row, Statement, sql};
use super::database::StoreResult;
use super::entries::{self, HAS_ENTRIES};
use super::handle::Store;
use super::rows::{Insertion, NewRound, RoundContent, RoundRecord};
use super::secret_hash::SecretHash;
use crate::telemetry;

pub(super) const RECORD: &str = "key, status, changed_at, expires_at, asker, ttl, keep_for, expects_receipt, revision, \
    status_revision, reopened, is_resumed, via, receipt, listing, is_hosted, has_webhook, answered_at, answered_by, metadata";

/// A process takes this share of the room at a time. So several that open rounds at once pass the limit only slightly.
const ALLOWANCE_SHARES: i64 = 16;
const KEYS_AT_ONCE: usize = 100;

impl Store {
    /// Adds a round, unless `max_open` are open.
    pub async fn insert(&self, round: &NewRound, max_open: i64) -> StoreResult<Insertion> {
        // Counting takes longer the more are open, so it is done less often the more room there is.
        let mut allowance = self.allowance.lock().await;
        if *allowance == 0 {
            let room = max_open - self.count_open(round.opened_at).await?;
            if room <= 0 {
                return Ok(Insertion::TooManyOpen);
            }
            *allowance = (room / ALLOWANCE_SHARES).max(1);
        }
        *allowance -= 1;
        // The next count waits for this round.
        let _turn = (*allowance == 0).then_some(allowance);
        let key = round.key;
        let row = sql!(
            "INSERT INTO rounds (key, answer_key, status, changed_at, expires_at, ttl, keep_for, expects_receipt, asker,
                subject, revision, listing, interview, is_hosted, has_webhook, metadata, retry_key, retry_salt)
            VALUES ($1, $2, 'open', $3, $3 + $4, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
            ON CONFLICT DO NOTHING RETURNING 1",
            key,
            round.answer_key,
            round.opened_at,
            round.ttl,
            round.keep_for,
            round.expects_receipt,
            round.asker.as_deref(),
            round.subject,
            round.revision,
            round.content.as_ref().map(|(listing, ..)| listing.as_str()),
            round.interview.as_deref(),
            round.is_hosted,
            round.has_webhook,
            round.metadata.as_deref(),
            round.retry.as_ref().map(|retry| retry.key),
            round.retry.as_ref().map(|retry| retry.salt.as_str()),
        );
        let mut statements = vec![Statement { is_required: round.retry.is_some(), ..row }];
        if let Some((_, dialect, request)) = &round.content {
            statements.push(sql!(
                "INSERT INTO contents VALUES ($1, $2, $3, NULL)",
                key,
                *dialect,
                request.clone()
            ));
        }
        let mut entries = round.entries.clone();
        if let Some(earlier) = self.last_unfinished(round.subject, round.opened_at).await? {
            entries = self.entries(earlier).await?;
            statements.push(entries::delete(earlier));
        }
        statements.extend(entries::resume(key, entries, &round.set));
        if self.write_and_wake(vec![key], statements).await?.is_none() {
            return Ok(Insertion::Repeated);
        }
        telemetry::round_changed(&key.id(), RoundStatus::Open);
        Ok(Insertion::Added)
    }

    pub async fn count_open(&self, now: i64) -> StoreResult<i64> {
        let count = sql!("SELECT count(*) FROM rounds WHERE status = 'open' AND expires_at > $1", now);
        Ok(self.read_one(count).await?.map_or(0, |mut row| row.integer()))
    }

    /// Finds the latest round with this subject that has entries, and that was closed or whose answers failed.
    async fn last_unfinished(
        &self,
        subject: Option<SecretHash>,
        now: i64,
    ) -> StoreResult<Option<SecretHash>> {
        let Some(subject) = subject else { return Ok(None) };
        let query = format!(
            "SELECT {RECORD} FROM rounds WHERE subject = $1 AND {HAS_ENTRIES} ORDER BY changed_at DESC"
        );
        let mut rounds = self.records(sql!(query, subject), now).await?.into_iter();
        let found = rounds.find(|round| matches!(round.status, RoundStatus::Closed(_) | RoundStatus::Failed));
        Ok(found.map(|round| round.key))
    }

    /// Returns the round that an earlier call with this retry key has opened, and its salt.
    pub async fn retried(
        &self,
        retry_key: SecretHash,
        now: i64,
    ) -> StoreResult<Option<(RoundRecord, String)>> {
        let query = sql!(format!("SELECT {RECORD}, retry_salt FROM rounds WHERE retry_key = $1"), retry_key);
        Ok(self.read_one(query).await?.map(|mut row| (self.read_record(&mut row, now), row.text())))
    }

    pub async fn share_answer_key(&self, key: SecretHash, answer_key: SecretHash) -> StoreResult<()> {
        self.write(vec![sql!("UPDATE rounds SET shared_key = $2 WHERE key = $1", key, answer_key)])
            .await
            .map(drop)
    }

    /// Returns the key of the round that an answer key belongs to.
    pub async fn round_for_answer_key(&self, answer_key: SecretHash) -> StoreResult<Option<SecretHash>> {
        let query = sql!("SELECT key FROM rounds WHERE answer_key = $1 OR shared_key = $1", answer_key);
        Ok(self.read_one(query).await?.map(|mut row| row.hash()))
    }

    /// Reads the columns of [`RECORD`]. The status accounts for an expiry or a dead asker, which may not have been
    /// written yet.
    pub(super) fn read_record(&self, row: &mut Row, now: i64) -> RoundRecord {
        let (key, word, changed_at, expires_at, asker) =
            (row.hash(), row.text(), row.integer(), row.integer(), row.optional_text());
        let written_status = RoundStatus::from_word(&word).unwrap_or(RoundStatus::Answered);
        let has_died =
            !written_status.is_final() && asker.as_ref().is_some_and(|asker| !self.locks.is_held(asker));
        let closures = [(expires_at <= now, Closure::Expired), (has_died, Closure::AskerGone)];
        let status = closures
            .into_iter()
            .filter(|(has_come, _)| *has_come)
            .fold(written_status, |status, (_, closure)| {
                status.after(RoundEvent::Close(closure)).unwrap_or(status)
            });
        RoundRecord {
            key,
            status,
            written_status,
            changed_at,
            expires_at,
            asker,
            ttl: row.integer(),
            keep_for: row.integer(),
            expects_receipt: row.flag(),
            revision: row.integer(),
            status_revision: row.integer(),
            reopened: row.integer(),
            is_resumed: row.flag(),
            via: row.optional_text(),
            receipt: row.optional_text(),
            listing: row.optional_text(),
            is_hosted: row.flag(),
            has_webhook: row.flag(),
            answered_at: row.optional_integer(),
            answered_by: row.optional_text(),
            metadata: row.optional_text(),
        }
    }

    pub(super) async fn records(&self, query: Statement, now: i64) -> StoreResult<Vec<RoundRecord>> {
        Ok(self.read(query).await?.iter_mut().map(|row| self.read_record(row, now)).collect())
    }

    /// Runs queries, of which the first gives a round's [`RECORD`]. Returns that, the rest of its row, and the rows of
    /// the last query.
    ///
    /// A closure that has come is written before anybody hears of it. Otherwise a machine whose clock is behind could
    /// still take answers to a round that its asker has seen expire.
    pub(super) async fn read_round(
        &self,
        queries: impl Fn() -> Vec<Statement>,
        now: i64,
    ) -> StoreResult<Option<(RoundRecord, Row, Vec<Row>)>> {
        loop {
            let mut found = self.read_all(queries()).await?.into_iter();
            let Some(mut row) = found.next().and_then(|mut rows| rows.pop()) else { return Ok(None) };
            let record = self.read_record(&mut row, now);
            if record.status != record.written_status {
                match self.write_closures(&[&record], now).await {
                    // It is written, or another event has come first. Either way the round is read again.
                    Ok(()) => continue,
                    Err(error) if self.spans_machines => return Err(error),
                    // The processes of one machine share a clock, so all agree even on a full disk.
                    Err(_) => {}
                }
            }
            return Ok(Some((record, row, found.next_back().unwrap_or_default())));
        }
    }

    pub async fn record(&self, key: SecretHash, now: i64) -> StoreResult<Option<RoundRecord>> {
        let query = || vec![sql!(format!("SELECT {RECORD} FROM rounds WHERE key = $1"), key)];
        Ok(self.read_round(query, now).await?.map(|(record, ..)| record))
    }

    /// The content is `None` once it has been erased.
    pub async fn round(
        &self,
        key: SecretHash,
        now: i64,
    ) -> StoreResult<Option<(RoundRecord, Option<RoundContent>)>> {
        let query = format!(
            "SELECT {RECORD}, dialect, request, answers, interview, {HAS_ENTRIES}
            FROM rounds LEFT JOIN contents ON contents.round = key WHERE key = $1"
        );
        let found = self.read_round(|| vec![sql!(query.clone(), key)], now).await?;
        Ok(found.map(|(record, mut row, _)| {
            let content = row.optional_text().map(|dialect| RoundContent {
                dialect,
                request: row.text(),
                answers: row.optional_text(),
                interview: row.optional_text(),
                has_entries: row.flag(),
            });
            (record, content)
        }))
    }

    /// Returns the revision of each of these rounds that exists.
    pub async fn revisions(&self, keys: &[SecretHash]) -> StoreResult<HashMap<SecretHash, i64>> {
        let places = Vec::from_iter((1..=KEYS_AT_ONCE).map(|place| format!("${place}"))).join(", ");
        let query = format!("SELECT key, revision FROM rounds WHERE key IN ({places})");
        let mut revisions = HashMap::new();
        for keys in keys.chunks(KEYS_AT_ONCE) {
            // Keys are repeated to fill the list, so that one prepared statement serves for any number.
            let params = keys.iter().cycle().take(KEYS_AT_ONCE).map(|key| (*key).into()).collect();
            let rows = self.read(Statement { params, ..sql!(query.clone()) }).await?;
            revisions.extend(rows.into_iter().map(|mut row| (row.hash(), row.integer())));
        }
        Ok(revisions)
    }

    /// Replaces the interview, unless another call has changed it from `old`.
    pub async fn update_interview(&self, key: SecretHash, old: &str, new: &str) -> StoreResult<()> {
        let update =
            sql!("UPDATE rounds SET interview = $3 WHERE key = $1 AND interview = $2", key, old, new);
        self.write(vec![update]).await.map(drop)
    }

    /// Makes the round expire at `time`, unless it expires sooner.
    pub async fn expire_by(&self, key: SecretHash, time: i64) -> StoreResult<()> {
        let update = sql!("UPDATE rounds SET expires_at = $2 WHERE key = $1 AND expires_at > $2", key, time);
        self.write(vec![update]).await.map(drop)
    }
}
