//! Changes a round's status. Each change is worked out from a record, and is written only if the status is still that record's.

use askpanel_core::round::{RoundEvent, RoundStatus};

use super::batch::{Statement, sql};
use super::database::StoreResult;
use super::handle::Store;
use super::purge::ROUNDS_AT_ONCE;
use super::rounds::RECORD;
use super::rows::{EventData, RoundRecord};
use super::secret_hash::SecretHash;
use super::{entries, outbox};
use crate::telemetry;

impl Store {
    /// Applies an event to a round's status. Returns whether it was allowed: if several callers race, one wins.
    pub async fn apply(
        &self,
        key: SecretHash,
        event: RoundEvent,
        data: &EventData,
        now: i64,
    ) -> StoreResult<bool> {
        // Only an open round can be closed. A command that gives up just as answers arrive still acts on them.
        let is_due = |record: &RoundRecord| {
            record.status == RoundStatus::Open || !matches!(event, RoundEvent::Close(_))
        };
        loop {
            let Some(record) = self.record(key, now).await?.filter(is_due) else { return Ok(false) };
            let Some(status) = record.status.after(event) else { return Ok(false) };
            if self.write_and_wake(vec![key], transition(&record, status, data, now)).await?.is_some() {
                telemetry::round_changed(&key.id(), status);
                return Ok(true);
            }
        }
    }

    /// Stores answers that the person may still replace, if the round is open and has none. Returns whether it did.
    pub async fn save_provisional_answers(
        &self,
        key: SecretHash,
        answers: &str,
        via: &str,
        now: i64,
    ) -> StoreResult<bool> {
        let claim = sql!(
            "UPDATE rounds SET via = $2 WHERE key = $1 AND status = 'open' AND expires_at > $3 AND via IS NULL RETURNING 1",
            key,
            via,
            now
        );
        Ok(self.write(vec![claim.required(), set_answers(key, Some(answers))]).await?.is_some())
    }

    /// Writes the closed status of rounds that have expired.
    pub async fn close_expired(&self, now: i64) -> StoreResult<()> {
        let query = format!(
            "SELECT {RECORD} FROM rounds WHERE status = 'open' AND expires_at <= $1 ORDER BY expires_at LIMIT $2"
        );
        loop {
            let expired = self.records(sql!(query.clone(), now, ROUNDS_AT_ONCE), now).await?;
            if expired.is_empty() {
                return Ok(());
            }
            self.write_closures(&Vec::from_iter(&expired), now).await?;
        }
    }

    /// Writes the status that reading these records has found. It writes none if one of them has changed since.
    pub(super) async fn write_closures(&self, records: &[&RoundRecord], now: i64) -> StoreResult<()> {
        let mut records = records.to_vec();
        // Processes that lock rows in the same order cannot deadlock.
        records.sort_by_key(|record| record.key.0);
        let close = |record: &&RoundRecord| {
            transition(record, record.status, &EventData::default(), now.min(record.expires_at))
        };
        let keys = records.iter().map(|record| record.key).collect();
        if self.write_and_wake(keys, records.iter().flat_map(close).collect()).await?.is_some() {
            records.iter().for_each(|record| telemetry::round_changed(&record.key.id(), record.status));
        }
        Ok(())
    }
}

fn set_answers(key: SecretHash, answers: Option<&str>) -> Statement {
    sql!("UPDATE contents SET answers = $2 WHERE round = $1", key, answers)
}

/// Returns all that is written when a round gets a status, with its webhook.
fn transition(record: &RoundRecord, status: RoundStatus, data: &EventData, now: i64) -> Vec<Statement> {
    let (key, is_reopened) = (record.key, status == RoundStatus::Open);
    let time_left = match status {
        RoundStatus::Open => record.ttl,
        RoundStatus::Answered | RoundStatus::AwaitingReceipt | RoundStatus::Done | RoundStatus::Failed => {
            record.keep_for
        }
        RoundStatus::Closed(_) => 0,
    };
    let (via, answered_at, answered_by) = match &data.answers {
        Some((_, via)) => (Some(*via), Some(now), data.answered_by.as_deref()),
        None if is_reopened => (None, None, None),
        None => (record.via.as_deref(), record.answered_at, record.answered_by.as_deref()),
    };
    let update = sql!(
        "UPDATE rounds SET status = $3, changed_at = $4, expires_at = $5, receipt = $6, via = $7, answered_at = $8,
            answered_by = $9, reopened = reopened + $10, revision = revision + 1, status_revision = revision + 1
        WHERE key = $1 AND status_revision = $2 RETURNING 1",
        key,
        record.status_revision,
        status.as_str(),
        now,
        now + time_left,
        data.receipt.as_deref(),
        via,
        answered_at,
        answered_by,
        is_reopened,
    );
    let mut statements = vec![update.required()];
    statements.extend(data.answers.as_ref().map(|(answers, _)| set_answers(key, Some(answers))));
    if is_reopened {
        statements.push(set_answers(key, None));
        statements.extend(entries::resend(key, &data.entries));
    } else if status == RoundStatus::Done || (status == RoundStatus::Answered && data.is_from_panel) {
        statements.push(entries::delete(key));
    }
    if record.has_webhook && record.written_status == RoundStatus::Open {
        statements.push(outbox::add(record, status, data.result.as_deref(), now));
    }
    statements
}
