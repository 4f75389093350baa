//! A round's draft. Each ask's entry has its own row, so that a save writes only what has changed.
//!
//! In both saved and returned entries, `"files": true` means that the attached files are unchanged.

use askpanel_core::limits::{MAX_ASKS, MAX_REQUEST_BYTES};
use askpanel_core::{AskSet, draft};
use rusqlite::{Result, params};
use serde_json::Value;

use super::file::Store;
use crate::store::secret_hash::SecretHash;

/// The writer's name for entries that came from no browser.
const SERVER_WRITER: &str = "-";

impl Store {
    /// Saves entries, and returns the round's new revision. It saves nothing and returns `None` if the draft
    /// would be too large.
    pub fn save_entries(&self, key: SecretHash, writer: &str, entries: &Value) -> Result<Option<i64>> {
        let transaction = self.begin()?;
        let revision = self.put_entries(key, writer, entries, false)?;
        let sql = "SELECT count(*) <= ?2 AND total(octet_length(json)) + total(octet_length(ask)) <= ?3 FROM entries WHERE round = ?1";
        let limits = params![key.0, 2 * MAX_ASKS as i64, 2 * MAX_REQUEST_BYTES as i64];
        if !transaction.prepare_cached(sql)?.query_row(limits, |row| row.get(0))? {
            return Ok(None);
        }
        transaction.commit().map(|()| Some(revision))
    }

    fn put_entries(&self, key: SecretHash, writer: &str, entries: &Value, is_resumed: bool) -> Result<i64> {
        let sql =
            "UPDATE rounds SET revision = revision + 1, is_resumed = ?2 WHERE key = ?1 RETURNING revision";
        let revision: i64 =
            self.connection.prepare_cached(sql)?.query_row(params![key.0, is_resumed], |row| row.get(0))?;
        let mut put = self
            .connection
            .prepare_cached("INSERT OR REPLACE INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?;
        for (ask, entry) in entries.as_object().into_iter().flatten() {
            let mut entry = entry.clone();
            match entry.get_mut("files").map(|files| std::mem::replace(files, true.into())) {
                Some(Value::Bool(_)) => {}
                Some(files) => {
                    _ = put.execute(params![key.0, ask, true, revision, writer, files.to_string()])?
                }
                None => {
                    let sql = "DELETE FROM entries WHERE round = ?1 AND ask = ?2 AND is_files";
                    self.connection.prepare_cached(sql)?.execute(params![key.0, ask])?;
                }
            }
            // An emptied entry is stored as null, so that other devices learn of it.
            put.execute(params![key.0, ask, false, revision, writer, entry.to_string()])?;
        }
        Ok(revision)
    }

    /// Returns the entries that have changed since a revision, by ask id, except those of one writer. It is
    /// null if there are none.
    pub fn entries_after(&self, key: SecretHash, revision: i64, except_writer: &str) -> Result<Value> {
        let sql = "SELECT ask, is_files, json FROM entries WHERE round = ?1 AND revision > ?2 AND writer != ?3 ORDER BY is_files";
        let mut query = self.connection.prepare_cached(sql)?;
        let (mut rows, mut entries) = (query.query(params![key.0, revision, except_writer])?, Value::Null);
        while let Some(row) = rows.next()? {
            let (ask, json): (String, String) = (row.get(0)?, row.get(2)?);
            let part = serde_json::from_str(&json).unwrap_or_default();
            if !row.get::<_, bool>(1)? {
                entries[ask] = part;
            } else if let Some(files) = entries.get_mut(ask).and_then(|entry| entry.get_mut("files")) {
                *files = part;
            }
        }
        Ok(entries)
    }

    pub fn entries(&self, key: SecretHash) -> Result<Value> {
        self.entries_after(key, -1, "")
    }

    pub fn has_entries(&self, key: SecretHash) -> Result<bool> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM entries WHERE round = ?1 AND NOT is_files AND json != 'null')";
        self.connection.prepare_cached(sql)?.query_row([key.0], |row| row.get(0))
    }

    pub(super) fn delete_entries(&self, key: SecretHash) -> Result<()> {
        self.connection.prepare_cached("DELETE FROM entries WHERE round = ?1")?.execute([key.0]).map(drop)
    }

    /// Gives a new round the entries of an earlier one, or else the `given` ones.
    pub(super) fn resume(
        &self,
        key: SecretHash,
        earlier: Option<SecretHash>,
        given: &Value,
        set: &AskSet,
    ) -> Result<()> {
        let mut entries = earlier.map_or_else(|| Ok(given.clone()), |earlier| self.entries(earlier))?;
        earlier.map(|earlier| self.delete_entries(earlier)).transpose()?;
        draft::drop_verdicts(set, &mut entries);
        if entries.as_object().is_some_and(|entries| entries.values().any(|entry| !entry.is_null())) {
            self.put_entries(key, SERVER_WRITER, &entries, true)?;
        }
        Ok(())
    }

    /// Saves `entries`, and marks every entry as changed. Panels clear their forms after a submit, so a
    /// reopened round must send all of them again.
    pub(super) fn resend_entries(&self, key: SecretHash, entries: &Value) -> Result<()> {
        let revision = self.put_entries(key, SERVER_WRITER, entries, false)?;
        let sql = "UPDATE entries SET revision = ?2, writer = ?3 WHERE round = ?1 AND revision < ?2";
        self.connection.execute(sql, params![key.0, revision, SERVER_WRITER]).map(drop)
    }
}
