//! A round's draft. Each ask's entry has its own row, so that a save writes only what has changed.
//!
//! In both saved and returned entries, `"files": true` means that the attached files are unchanged.

use askpanel_core::limits::{MAX_ASKS, MAX_REQUEST_BYTES};
use askpanel_core::{AskSet, draft};
use serde_json::Value;

use super::batch::{Row, Statement, sql};
use super::database::StoreResult;
use super::handle::Store;
use super::rounds::RECORD;
use super::rows::RoundRecord;
use super::secret_hash::SecretHash;

/// The writer's name for entries that came from no browser.
const SERVER_WRITER: &str = "-";
const MAX_ROWS: usize = 2 * MAX_ASKS;
/// Postgres indexes no more than 2,700 bytes, and stores no NUL.
const MAX_PLAIN_ID_BYTES: usize = 1000;

/// In a query of `rounds`, whether the person has entered anything.
pub(super) const HAS_ENTRIES: &str =
    "EXISTS (SELECT 1 FROM entries WHERE entries.round = key AND is_files = 0 AND json != 'null')";

impl Store {
    /// Saves entries, and returns the round's new revision. It saves nothing and returns `None` if the draft
    /// would be too large.
    pub async fn save_entries(
        &self,
        key: SecretHash,
        writer: &str,
        entries: &Value,
    ) -> StoreResult<Option<i64>> {
        if entries.as_object().is_some_and(|entries| entries.len() > MAX_ROWS) {
            return Ok(None);
        }
        let fits = sql!(
            "SELECT count(*) FROM entries WHERE round = $1 HAVING count(*) <= $2
            AND coalesce(sum(octet_length(json) + octet_length(coalesce(hashed_ask, ask))), 0) <= $3",
            key,
            MAX_ROWS as i64,
            2 * MAX_REQUEST_BYTES as i64
        );
        let mut statements = put(key, writer, entries, false);
        statements.push(fits.required());
        let written = self.write_and_wake(vec![key], statements).await?;
        Ok(written.and_then(|mut rows| Some(rows.first_mut()?.pop()?.integer())))
    }

    /// Returns the entries that have changed since a revision, by ask id, except those of one writer. It is
    /// null if there are none.
    pub async fn entries_after(
        &self,
        key: SecretHash,
        revision: i64,
        except_writer: &str,
    ) -> StoreResult<Value> {
        self.read(select(key, revision, except_writer)).await.map(read)
    }

    pub async fn entries(&self, key: SecretHash) -> StoreResult<Value> {
        self.entries_after(key, -1, "").await
    }

    /// Returns a round's record, its answers, and what [`Self::entries_after`] gives if there is a writer, all as
    /// they were at one moment.
    pub async fn state(
        &self,
        key: SecretHash,
        revision: i64,
        except_writer: Option<&str>,
        now: i64,
    ) -> StoreResult<Option<(RoundRecord, Option<String>, Value)>> {
        let queries = || {
            let round = format!(
                "SELECT {RECORD}, answers FROM rounds LEFT JOIN contents ON round = key WHERE key = $1"
            );
            [sql!(round, key)]
                .into_iter()
                .chain(except_writer.map(|writer| select(key, revision, writer)))
                .collect()
        };
        let found = self.read_round(queries, now).await?;
        Ok(found.map(|(record, mut row, entries)| (record, row.optional_text(), read(entries))))
    }
}

fn select(key: SecretHash, revision: i64, except_writer: &str) -> Statement {
    sql!(
        "SELECT ask, hashed_ask, is_files, json FROM entries WHERE round = $1 AND revision > $2 AND writer != $3
        ORDER BY is_files, revision",
        key,
        revision,
        except_writer.replace('\0', " ")
    )
}

fn read(rows: Vec<Row>) -> Value {
    let mut entries = Value::Null;
    for mut row in rows {
        let (ask, hashed_ask, is_files, json) = (row.text(), row.optional_text(), row.flag(), row.text());
        let ask = hashed_ask.and_then(|id| serde_json::from_str(&id).ok()).unwrap_or(ask);
        let part = serde_json::from_str(&json).unwrap_or_default();
        if !is_files {
            entries[ask] = part;
        } else if let Some(files) = entries.get_mut(ask).and_then(|entry| entry.get_mut("files")) {
            *files = part;
        }
    }
    entries
}

/// The first statement returns the round's new revision. It also locks the round, so that saves take turns.
fn put(key: SecretHash, writer: &str, entries: &Value, is_resumed: bool) -> Vec<Statement> {
    let revise =
        "UPDATE rounds SET revision = revision + 1, is_resumed = $2 WHERE key = $1 RETURNING revision";
    let mut statements = vec![sql!(revise, key, is_resumed)];
    for (id, entry) in entries.as_object().into_iter().flatten() {
        let is_plain = id.len() <= MAX_PLAIN_ID_BYTES && !id.contains('\0');
        let ask = if is_plain { id.clone() } else { SecretHash::from(id).id() };
        let part = |is_files: bool, json: &Value| {
            sql!(
                "INSERT INTO entries SELECT key, $2, $3, revision, $4, $5, $6 FROM rounds WHERE key = $1
                ON CONFLICT (round, ask, is_files)
                DO UPDATE SET revision = excluded.revision, writer = excluded.writer, json = excluded.json",
                key,
                ask.as_str(),
                is_files,
                writer,
                json.to_string(),
                (!is_plain).then(|| Value::from(id.as_str()).to_string()),
            )
        };
        let mut entry = entry.clone();
        match entry.get_mut("files").map(|files| std::mem::replace(files, true.into())) {
            Some(Value::Bool(_)) => {}
            Some(files) => statements.push(part(true, &files)),
            None => statements.push(sql!(
                "DELETE FROM entries WHERE round = $1 AND ask = $2 AND is_files = 1",
                key,
                ask.as_str()
            )),
        }
        // An emptied entry is stored as null, so that other devices learn of it.
        statements.push(part(false, &entry));
    }
    statements
}

pub(super) fn delete(key: SecretHash) -> Statement {
    sql!("DELETE FROM entries WHERE round = $1", key)
}

/// Gives a new round the entries of an earlier one.
pub(super) fn resume(key: SecretHash, mut entries: Value, set: &AskSet) -> Vec<Statement> {
    draft::drop_verdicts(set, &mut entries);
    let has_any = entries.as_object().is_some_and(|entries| entries.values().any(|entry| !entry.is_null()));
    if has_any { put(key, SERVER_WRITER, &entries, true) } else { Vec::new() }
}

/// Saves `entries`, and marks every entry as changed. Panels clear their forms after a submit, so a
/// reopened round must send all of them again.
pub(super) fn resend(key: SecretHash, entries: &Value) -> Vec<Statement> {
    let mut statements = put(key, SERVER_WRITER, entries, false);
    statements.push(sql!(
        "UPDATE entries SET revision = (SELECT revision FROM rounds WHERE key = $1), writer = $2 WHERE round = $1",
        key,
        SERVER_WRITER
    ));
    statements
}
