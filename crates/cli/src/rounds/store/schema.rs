//! Format 2 is the schema below, with the version in `user_version`. Secrets are stored as hashes.

use rusqlite::Transaction;

const FORMAT_VERSION: i64 = 2;
/// "askp", to tell our files from other programs'.
const APPLICATION_ID: i64 = 0x6173_6b70;

/// Times are in milliseconds since 1970. What is large has tables of its own, as SQLite writes a row as a whole.
const SCHEMA: &str = "
    CREATE TABLE rounds (
        key BLOB PRIMARY KEY,                        -- SHA-256 of the token
        status TEXT NOT NULL,                        -- the word of a RoundStatus
        changed_at INTEGER NOT NULL,                 -- when it got that
        expires_at INTEGER NOT NULL,                 -- when it closes; once answered, when its content goes
        ttl INTEGER NOT NULL,                        -- the time that it has for each of those
        expects_receipt INTEGER NOT NULL DEFAULT 0,
        asker TEXT,                                  -- the lock of the command that it ends with
        subject BLOB,                                -- a hash of the request and its folder, for a local asker
        revision INTEGER NOT NULL DEFAULT 0,         -- grows with each change, to its entries too
        status_revision INTEGER NOT NULL DEFAULT 0,  -- that of the last change to its status
        reopened INTEGER NOT NULL DEFAULT 0,
        is_resumed INTEGER NOT NULL DEFAULT 0,       -- whether its entries are an earlier round's
        via TEXT,                                    -- how the answers came; in an open round they are provisional
        receipt TEXT,                                -- JSON
        listing TEXT,                                -- JSON; NULL once its content has gone
        interview TEXT                               -- JSON, on the elicitation tier
    );
    CREATE INDEX rounds_by_status ON rounds (status, expires_at);
    CREATE INDEX rounds_by_subject ON rounds (subject) WHERE subject IS NOT NULL;
    CREATE INDEX listed_rounds ON rounds (changed_at) WHERE listing IS NOT NULL;
    CREATE TABLE contents (
        round BLOB PRIMARY KEY,
        dialect TEXT NOT NULL,
        request TEXT NOT NULL,                       -- JSON
        answers TEXT                                 -- JSON
    );
    CREATE TABLE entries (
        round BLOB NOT NULL,
        ask TEXT NOT NULL,
        is_files INTEGER NOT NULL,                   -- an entry's files have a row of their own
        revision INTEGER NOT NULL,
        writer TEXT NOT NULL,                        -- names the browser
        json TEXT NOT NULL,                          -- as in a draft of format 1
        PRIMARY KEY (round, ask, is_files)
    );
    CREATE TABLE IF NOT EXISTS answer_keys (hash BLOB PRIMARY KEY, round BLOB NOT NULL) WITHOUT ROWID;";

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

/// Makes a new file, or one of an earlier format, one of this format.
pub(super) fn prepare(setup: &Transaction) -> Result<(), Box<dyn std::error::Error>> {
    let number = |sql| setup.query_row(sql, [], |row| row.get::<_, i64>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    let steps = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT_VERSION) => return Ok(()),
        (0, 0) if tables == 0 => SCHEMA.to_owned(),
        (APPLICATION_ID, 1) => [SET_FORMAT_1_ASIDE, SCHEMA, FROM_FORMAT_1].concat(),
        (APPLICATION_ID, version) => {
            let advice = "upgrade askpanel, or name another --store";
            return Err(format!(
                "it has format {version}, and this askpanel knows {FORMAT_VERSION}; {advice}"
            )
            .into());
        }
        _ => return Err("it is another program's database; name another --store".into()),
    };
    let marks = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};");
    Ok(setup.execute_batch(&(steps + &marks))?)
}

#[cfg(test)]
mod tests {
    use askpanel_core::internal::{Closure, RoundStatus};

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
            |name: &str| store.head(tokens[name].as_str().unwrap().into(), 0).unwrap().unwrap().status;
        assert_eq!(
            ["open", "withdrawn", "answered"].map(status),
            [RoundStatus::Open, RoundStatus::Closed(Closure::Withdrawn), RoundStatus::Answered]
        );
    }
}
