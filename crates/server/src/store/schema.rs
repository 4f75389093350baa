//! The tables of format 3, in both databases. Secrets are stored as hashes.

pub(super) const FORMAT_VERSION: i64 = 3;

/// Times are in milliseconds since 1970, and flags are 0 or 1. Large values have their own tables, because a whole
/// row is rewritten on each update. Each query has an index, so none slows down as rounds pile up.
pub(super) const SCHEMA: &str = "
    CREATE TABLE rounds (
        key BLOB PRIMARY KEY,                       -- SHA-256 of the token
        answer_key BLOB,
        shared_key BLOB,                            -- a second answer key, which the asker of an approval may pass on
        status TEXT NOT NULL,                       -- the word of a RoundStatus
        changed_at BIGINT NOT NULL,                 -- when it got that
        expires_at BIGINT NOT NULL,                 -- when it closes; once answered, when its content goes
        ttl BIGINT NOT NULL,                        -- the time to answer it
        keep_for BIGINT NOT NULL,                   -- the time to fetch its answers
        expects_receipt BIGINT NOT NULL DEFAULT 0,
        asker TEXT,                                 -- the lock of the command that it ends with
        subject BLOB,                               -- a hash of the request and its folder, for a local asker
        revision BIGINT NOT NULL DEFAULT 0,         -- grows with each change, to its entries too
        status_revision BIGINT NOT NULL DEFAULT 0,  -- that of the last change to its status
        reopened BIGINT NOT NULL DEFAULT 0,
        is_resumed BIGINT NOT NULL DEFAULT 0,       -- whether its entries are an earlier round's
        via TEXT,                                   -- how the answers came; in an open round they are provisional
        receipt TEXT,                               -- JSON
        listing TEXT,                               -- JSON; NULL once its content has gone
        interview TEXT,                             -- JSON, on the elicitation tier
        is_hosted BIGINT NOT NULL DEFAULT 0,        -- whether `askpanel serve` opened it
        has_webhook BIGINT NOT NULL DEFAULT 0,
        answered_at BIGINT,
        answered_by TEXT,
        metadata TEXT,                              -- JSON
        retry_key BLOB,                             -- SHA-256 of the Idempotency-Key
        retry_salt TEXT
    );
    CREATE UNIQUE INDEX rounds_by_answer_key ON rounds (answer_key);
    CREATE UNIQUE INDEX rounds_by_shared_key ON rounds (shared_key) WHERE shared_key IS NOT NULL;
    CREATE UNIQUE INDEX rounds_by_retry_key ON rounds (retry_key) WHERE retry_key IS NOT NULL;
    CREATE INDEX rounds_by_change ON rounds (status, changed_at, key);
    CREATE INDEX rounds_to_expire ON rounds (status, expires_at) WHERE status = 'open';
    CREATE INDEX rounds_of_subjects ON rounds (subject) WHERE subject IS NOT NULL;
    CREATE INDEX rounds_of_commands ON rounds (asker) WHERE asker IS NOT NULL;
    CREATE INDEX rounds_with_content ON rounds (expires_at) WHERE listing IS NOT NULL;
    CREATE INDEX rounds_without_content ON rounds (expires_at) WHERE listing IS NULL;
    CREATE TABLE IF NOT EXISTS contents (
        round BLOB PRIMARY KEY,
        dialect TEXT NOT NULL,
        request TEXT NOT NULL,                      -- JSON
        answers TEXT                                -- JSON
    );
    CREATE TABLE IF NOT EXISTS entries (
        round BLOB NOT NULL,
        ask TEXT NOT NULL,                          -- its id, or the hash of one that Postgres cannot index
        is_files BIGINT NOT NULL,                   -- an entry's files have a row of their own
        revision BIGINT NOT NULL,
        writer TEXT NOT NULL,                       -- names the browser
        json TEXT NOT NULL,                         -- as in a draft of format 1
        hashed_ask TEXT,                            -- the id as JSON, where `ask` has its hash
        PRIMARY KEY (round, ask, is_files)
    );
    CREATE TABLE webhooks (
        id TEXT PRIMARY KEY,
        status TEXT NOT NULL,                       -- the one that the round got
        happened_at BIGINT NOT NULL,
        data TEXT NOT NULL,                         -- JSON
        attempts BIGINT NOT NULL DEFAULT 0,
        due_at BIGINT NOT NULL
    );
    CREATE INDEX due_webhooks ON webhooks (due_at);
    CREATE TABLE shelves (
        shelf TEXT NOT NULL,                        -- what kind of item it is, with the version of its format
        key BLOB NOT NULL,
        json TEXT NOT NULL,
        expires_at BIGINT NOT NULL,
        PRIMARY KEY (shelf, key)
    );
    CREATE INDEX shelves_to_expire ON shelves (expires_at);";

pub(super) fn unknown_format(version: i64) -> String {
    format!(
        "it has format {version}, and this askpanel knows {FORMAT_VERSION}; upgrade askpanel, or name another --store"
    )
}
