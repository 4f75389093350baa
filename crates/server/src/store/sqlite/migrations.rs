//! Upgrades a store that an earlier release wrote.

/// The first release had no table of listings.
const SET_FORMAT_1_ASIDE: &str = "
    CREATE TABLE IF NOT EXISTS listings (key BLOB PRIMARY KEY, answered_at INTEGER, listing TEXT);
    ALTER TABLE rounds RENAME TO rounds_1;";

/// Format 1 had no status: `via` said that a round was answered, or withdrawn. It kept no time to live.
const FROM_FORMAT_1: &str = "
    INSERT INTO rounds (key, status, changed_at, expires_at, ttl, via, listing, interview)
    SELECT key,
        CASE WHEN via = 'withdrawn' THEN via WHEN via IS NULL OR is_provisional THEN 'open' ELSE 'answered' END,
        coalesce(answered_at, min(expires_at, unixepoch() * 1000)), expires_at, 24 * 60 * 60 * 1000,
        nullif(via, 'withdrawn'),
        CASE WHEN request IS NOT NULL THEN coalesce(listing, json_object('v', 1, 'title', CAST(coalesce(
            request ->> '$.meta.title', request ->> '$.asks[0].prompt', request ->> '$.questions[0].question', ''
        ) AS TEXT))) END,
        interview
    FROM rounds_1 LEFT JOIN listings USING (key);
    INSERT INTO contents SELECT key, dialect, request, answers FROM rounds_1 WHERE request IS NOT NULL;
    DROP TABLE rounds_1;
    DROP TABLE listings;";

/// Returns the SQL that turns a store of format 1 into one with `schema`, which is that of format 2.
pub(super) fn from_format_1(schema: &str) -> String {
    [SET_FORMAT_1_ASIDE, schema, FROM_FORMAT_1].concat()
}

#[cfg(test)]
mod tests {
    use askpanel_core::round::{Closure, RoundStatus};

    use super::super::Store;

    #[test]
    fn a_round_of_format_1_gets_its_status() {
        let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/fixtures");
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("rounds.db");
        std::fs::copy(format!("{fixtures}/listed.db"), &file).unwrap();
        let tokens: serde_json::Value =
            std::fs::read_to_string(format!("{fixtures}/listed.json")).unwrap().parse().unwrap();
        let store = Store::open(Some(&file)).ok().unwrap();
        let status =
            |name: &str| store.record(tokens[name].as_str().unwrap().into(), 0).unwrap().unwrap().status;
        assert_eq!(
            ["open", "withdrawn", "answered"].map(status),
            [RoundStatus::Open, RoundStatus::Closed(Closure::Withdrawn), RoundStatus::Answered]
        );
    }
}
