//! Upgrades a file that an earlier release wrote. Each list of steps sets the old rounds aside, makes today's tables,
//! and copies the rounds over.

use crate::store::schema::SCHEMA;

/// Format 1 had no status: `via` said that a round was answered, or withdrawn. It kept no time to live, and its first
/// release had no table of listings.
pub(super) const FROM_FORMAT_1: [&str; 4] = [
    "CREATE TABLE IF NOT EXISTS listings (key BLOB PRIMARY KEY, answered_at INTEGER, listing TEXT);
    ALTER TABLE rounds RENAME TO old_rounds;",
    SCHEMA,
    "INSERT INTO rounds (key, status, changed_at, expires_at, ttl, keep_for, via, listing, interview)
    SELECT key,
        CASE WHEN via = 'withdrawn' THEN via WHEN via IS NULL OR is_provisional THEN 'open' ELSE 'answered' END,
        coalesce(answered_at, min(expires_at, unixepoch() * 1000)), expires_at, 86400000, 86400000,
        nullif(via, 'withdrawn'),
        CASE WHEN request IS NOT NULL THEN coalesce(listing, json_object('v', 1, 'title', CAST(coalesce(
            request ->> '$.meta.title', request ->> '$.asks[0].prompt', request ->> '$.questions[0].question', ''
        ) AS TEXT))) END,
        interview
    FROM old_rounds LEFT JOIN listings USING (key);
    INSERT INTO contents SELECT key, dialect, request, answers FROM old_rounds WHERE request IS NOT NULL;
    UPDATE rounds SET answered_at = listings.answered_at FROM listings WHERE listings.key = rounds.key AND status = 'answered';
    DROP TABLE listings;",
    LAST_STEP,
];

/// Format 2 had one time both to answer a round and to fetch its answers.
pub(super) const FROM_FORMAT_2: [&str; 4] = [
    "ALTER TABLE rounds RENAME TO old_rounds;
    ALTER TABLE entries ADD COLUMN hashed_ask TEXT;",
    SCHEMA,
    "INSERT INTO rounds (key, status, changed_at, expires_at, ttl, keep_for, expects_receipt, asker, subject, revision,
        status_revision, reopened, is_resumed, via, receipt, listing, interview, answered_at)
    SELECT key, status, changed_at, expires_at, ttl, ttl, expects_receipt, asker, subject, revision,
        status_revision, reopened, is_resumed, via, receipt, listing, interview,
        CASE WHEN status IN ('answered', 'awaiting-receipt') THEN changed_at END
    FROM old_rounds;",
    LAST_STEP,
];

/// Answer keys had a table of their own, with at most two for a round.
const LAST_STEP: &str = "
    CREATE TABLE IF NOT EXISTS answer_keys (hash BLOB PRIMARY KEY, round BLOB NOT NULL);
    UPDATE rounds SET answer_key = one, shared_key = nullif(other, one)
    FROM (SELECT round, min(hash) AS one, max(hash) AS other FROM answer_keys GROUP BY round) WHERE round = key;
    UPDATE rounds SET is_hosted = 1 WHERE listing ->> 'purpose' = 'posted';
    DROP TABLE answer_keys;
    DROP TABLE old_rounds;";

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use askpanel_core::round::{Closure, RoundStatus};
    use serde_json::{Value, json};

    use crate::store::Store;

    /// Opens a copy of a stored file, and returns the secrets of its rounds.
    fn open(name: &str) -> (Store, Value, tempfile::TempDir) {
        let fixture = format!("{}/../../tests/released/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("rounds.db");
        std::fs::copy(format!("{fixture}.db"), &file).unwrap();
        let secrets = std::fs::read_to_string(format!("{fixture}.json")).unwrap().parse().unwrap();
        (Store::in_sqlite(Some(&file), Arc::new(drop)).ok().unwrap(), secrets, folder)
    }

    #[tokio::test]
    async fn a_round_of_format_1_gets_its_status() {
        let (store, tokens, _folder) = open("listed");
        for (name, status) in [
            ("open", RoundStatus::Open),
            ("withdrawn", RoundStatus::Closed(Closure::Withdrawn)),
            ("answered", RoundStatus::Answered),
        ] {
            let record = store.record(tokens[name].as_str().unwrap().into(), 0).await.unwrap().unwrap();
            assert_eq!((record.status, record.answered_at.is_some()), (status, name == "answered"));
        }
    }

    #[tokio::test]
    async fn a_round_of_format_2_keeps_its_answer_key_and_its_draft() {
        let (store, secrets, _folder) = open("store-2");
        let secret = |name: &str| secrets[name].as_str().unwrap().into();

        let key = store.round_for_answer_key(secret("answerKey")).await.unwrap().unwrap();
        assert!(key == secret("open"));
        assert_eq!(store.entries(key).await.unwrap(), json!({ "a": { "text": "half" } }));
        store.save_entries(key, "phone", &json!({ "a": { "text": "whole" } })).await.unwrap();
        assert_eq!(store.entries(key).await.unwrap(), json!({ "a": { "text": "whole" } }));
        let (record, content) = store.round(secret("answered"), 0).await.unwrap().unwrap();
        assert!(record.is_hosted && record.answered_at.is_some());
        assert!(content.unwrap().answers.unwrap().contains("Because"));
    }
}
