//! Format 2 is the schema below, with the version in `user_version`. Secrets are stored as hashes.

use rusqlite::Transaction;

use super::migrations;

const FORMAT_VERSION: i64 = 2;
/// "askp", to tell our files from other programs'.
const APPLICATION_ID: i64 = 0x6173_6b70;

/// Times are in milliseconds since 1970. Large values have their own tables, because SQLite rewrites a whole
/// row on each update.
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

/// Creates the schema in a new file, or migrates a file of an earlier format.
pub(super) fn prepare(setup: &Transaction) -> Result<(), Box<dyn std::error::Error>> {
    let number = |sql| setup.query_row(sql, [], |row| row.get::<_, i64>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    let steps = match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT_VERSION) => return Ok(()),
        (0, 0) if tables == 0 => SCHEMA.to_owned(),
        (APPLICATION_ID, 1) => migrations::from_format_1(SCHEMA),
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
