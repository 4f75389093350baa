//! Erases expired rounds, and shrinks the file.

use rusqlite::{Result, named_params};

use super::file::Store;
use super::rounds::RECORD_COLUMNS;
use crate::store::secret_hash::SecretHash;

/// For this long, an unanswered round keeps its entries, and any round is reported as expired rather than unknown.
const WEEK_MS: i64 = 7 * 24 * 60 * 60 * 1000;
const MAX_TOMBSTONES: i64 = 10_000;
const MIN_PAGES_TO_FREE: i64 = 16;

const IS_OVER: &str = "status != 'open' AND expires_at <= :now";
/// Matches the rounds that still have a draft. They keep their request too, which the inbox needs to show it.
const KEEPS_ENTRIES: &str =
    "status IN ('withdrawn', 'expired', 'asker-gone', 'answered-in-terminal', 'failed') AND changed_at > :now - :week
    AND EXISTS (SELECT 1 FROM entries WHERE round = key AND NOT is_files AND json != 'null')";

impl Store {
    pub fn purge(&self, now: i64) -> Result<()> {
        let transaction = self.begin()?;
        self.write_closures(now)?;
        let times = named_params! { ":now": now, ":week": WEEK_MS };
        // The review of an edit holds lines of a file, so it is erased as soon as it has ended.
        let is_erasable = format!(
            "listing IS NOT NULL AND (({IS_OVER} AND NOT ({KEEPS_ENTRIES}))
            OR (status NOT IN ('open', 'awaiting-receipt') AND listing ->> 'purpose' = 'edit'))"
        );
        let spent = format!("SELECT key FROM rounds WHERE {is_erasable}");
        let mut erased =
            transaction.execute(&format!("DELETE FROM contents WHERE round IN ({spent})"), times)?;
        transaction.execute(&format!("DELETE FROM entries WHERE round IN ({spent})"), times)?;
        transaction.execute(
            &format!("UPDATE rounds SET listing = NULL, interview = NULL WHERE {is_erasable}"),
            times,
        )?;
        let without_entries = format!("SELECT key FROM rounds WHERE {IS_OVER} AND NOT ({KEEPS_ENTRIES})");
        erased +=
            transaction.execute(&format!("DELETE FROM entries WHERE round IN ({without_entries})"), times)?;
        transaction.execute(
            &format!("UPDATE rounds SET receipt = NULL WHERE {IS_OVER} AND receipt IS NOT NULL"),
            &[(":now", &now)],
        )?;

        let tombstones = format!("{without_entries} AND listing IS NULL");
        let oldest = format!("{tombstones} ORDER BY expires_at DESC LIMIT -1 OFFSET {MAX_TOMBSTONES}");
        let sql = format!(
            "DELETE FROM rounds WHERE key IN ({tombstones} AND expires_at <= :now - :week) OR key IN ({oldest})"
        );
        if transaction.execute(&sql, times)? > 0 {
            transaction.execute("DELETE FROM answer_keys WHERE round NOT IN (SELECT key FROM rounds)", [])?;
        }
        transaction.commit()?;
        self.shrink(erased > 0)
    }

    /// Writes the closed status of rounds that have expired, or whose command has died.
    fn write_closures(&self, now: i64) -> Result<()> {
        let sql = format!(
            "SELECT {RECORD_COLUMNS}, key FROM rounds WHERE status IN ('open', 'awaiting-receipt') AND (expires_at <= ?1 OR asker IS NOT NULL)"
        );
        let mut query = self.connection.prepare_cached(&sql)?;
        let records =
            query.query_map([now], |row| Ok((SecretHash(row.get("key")?), self.read_record(row, now)?)))?;
        for (key, record) in records.collect::<Result<Vec<_>>>()? {
            if record.status != record.written_status {
                self.write_status(key, record.status, now.min(record.expires_at))?;
            }
        }
        Ok(())
    }

    fn shrink(&self, has_erased: bool) -> Result<()> {
        let pages = |name| self.connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        // VACUUM rewrites everything that stays, so it waits until a third of the file is free.
        let has_much_free_space = pages("freelist_count")? > MIN_PAGES_TO_FREE.max(pages("page_count")? / 3);
        let shrunk = if has_much_free_space { self.connection.execute_batch("VACUUM") } else { Ok(()) };
        // The write-ahead log still holds the erased pages.
        if has_erased || has_much_free_space {
            self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        }
        shrunk
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use askpanel_core::round::{RoundEvent, RoundStatus};
    use serde_json::{Value, json};

    use super::*;
    use crate::store::rows::{EventData, NewRound};

    fn round(name: &str, opened_at: i64) -> NewRound {
        let set = r#"{"specVersion": "0.1.0", "asks": [{"id": "a", "type": "ask_text", "prompt": "?", "spec": {}}]}"#;
        NewRound {
            key: name.into(),
            answer_key: name.into(),
            content: Some(("{}".into(), "askset", set.into())),
            set: Arc::new(set.parse().unwrap()),
            interview: None,
            opened_at,
            ttl: 10,
            expects_receipt: false,
            asker: None,
            subject: None,
            entries: Value::Null,
            revision: 0,
        }
    }

    #[test]
    fn counts_only_open_rounds_against_the_limit_and_purges_in_two_steps() {
        let store = Store::open(None).ok().unwrap();
        let insert = |name, now| store.insert(&round(name, now), 2).unwrap();
        assert_eq!([insert("a", 0), insert("b", 0), insert("c", 0)], [true, true, false]);
        store
            .apply("a".into(), RoundEvent::Answer { expects_receipt: false }, &EventData::default(), 0)
            .unwrap();
        assert_eq!([insert("c", 5), insert("d", 9), insert("d", 10)], [true, false, true]);

        store.purge(10).unwrap();
        assert_eq!(
            ["a", "b", "c"].map(|name| store.content(name.into()).unwrap().is_some()),
            [false, false, true]
        );
        assert_eq!(store.record("a".into(), 10).unwrap().unwrap().status, RoundStatus::Answered);
        store.purge(10 + WEEK_MS).unwrap();
        assert!(
            store.record("a".into(), 0).unwrap().is_none()
                && store.round_for_answer_key("a".into()).unwrap().is_none()
        );
    }

    #[test]
    fn a_closed_round_keeps_its_entries_for_a_week() {
        let (store, entries) = (Store::open(None).ok().unwrap(), json!({ "a": { "text": "half" } }));
        store.insert(&round("a", 0), 1).unwrap();
        store.save_entries("a".into(), "phone", &entries).unwrap();
        let kept_at = |now| {
            store.purge(now).unwrap();
            (store.entries("a".into()).unwrap(), store.content("a".into()).unwrap().is_some())
        };
        assert_eq!([kept_at(9 + WEEK_MS), kept_at(10 + WEEK_MS)], [(entries, true), (Value::Null, false)]);
    }
}
