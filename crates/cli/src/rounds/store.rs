//! Rounds in SQLite. Several processes may share one file.
//!
//! Format 1 is the schema below, with the version in `user_version`. Tokens are stored as hashes.
//! So are answer keys. The tables `listings` and `answer_keys` are additions that no earlier release minds.

use std::fs::OpenOptions;
use std::path::Path;
use std::time::Duration;

use rusqlite::{
    Connection, ErrorCode, OptionalExtension, Result, Transaction, TransactionBehavior, named_params, params,
};

use crate::state_folder;

/// The `via` of a round that was called off. It has also expired, which is all that 0.1.0 sees.
pub const WITHDRAWN: &str = "withdrawn";

const FORMAT_VERSION: i64 = 1;
/// "askp", to tell our files from other programs'.
const APPLICATION_ID: i64 = 0x6173_6b70;
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// For this long after its content is purged, a round is "expired" rather than "unknown".
const TOMBSTONE_MS: i64 = 7 * 24 * 60 * 60 * 1000;
const MOST_TOMBSTONES: i64 = 10_000;
const LEAST_PAGES_TO_FREE: i64 = 16;

const SCHEMA: &str = "
    CREATE TABLE rounds (
        key BLOB PRIMARY KEY,         -- SHA-256 of the token
        expires_at INTEGER NOT NULL,  -- milliseconds since 1970
        via TEXT,                     -- http, tool or elicitation, once answered
        is_provisional INTEGER NOT NULL DEFAULT 0,
        interview TEXT,               -- JSON, on the elicitation tier
        answers TEXT,                 -- JSON
        dialect TEXT NOT NULL,        -- of the request
        request TEXT                  -- JSON; NULL once purged
    );
    CREATE INDEX open_rounds ON rounds (expires_at) WHERE via IS NULL AND request IS NOT NULL;
    CREATE INDEX unpurged_rounds ON rounds (expires_at) WHERE request IS NOT NULL;
    CREATE INDEX purged_rounds ON rounds (expires_at) WHERE request IS NULL;";

const LISTINGS: &str = "
    CREATE TABLE IF NOT EXISTS listings (
        key BLOB PRIMARY KEY,
        answered_at INTEGER,
        listing TEXT                  -- JSON; NULL for a round that 0.1.0 opened
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS answered_listings ON listings (answered_at) WHERE answered_at IS NOT NULL;
    CREATE TABLE IF NOT EXISTS answer_keys (hash BLOB PRIMARY KEY, round BLOB NOT NULL) WITHOUT ROWID;";

pub struct ListedRow {
    pub key: [u8; 32],
    pub listing: Option<String>,
    pub answered_at: Option<i64>,
    /// In place of a listing.
    pub first_words: Option<String>,
}

pub struct StoredRound {
    pub listing: Option<String>,
    pub expires_at: i64,
    pub via: Option<String>,
    pub is_provisional: bool,
    pub interview: Option<String>,
    pub answers: Option<String>,
    pub dialect: String,
    pub request: Option<String>,
}

pub struct NewRound {
    pub answer_key: [u8; 32],
    pub listing: String,
    pub request: String,
    pub dialect: &'static str,
    pub interview: Option<String>,
    pub opened_at: i64,
    pub expires_at: i64,
}

pub struct Store(Connection);

impl Store {
    /// Opens or creates the file, readable by its owner alone. `None` keeps rounds in memory.
    pub fn open(path: Option<&Path>) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let mut connection = match path {
            Some(path) => {
                create_private(path)?;
                Connection::open(path)?
            }
            None => Connection::open_in_memory()?,
        };
        connection.busy_timeout(BUSY_TIMEOUT)?;

        let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |sql| setup.query_row(sql, [], |row| row.get::<_, i64>(0));
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (0, 0) if tables == 0 => setup.execute_batch(&format!(
                "{SCHEMA} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            ))?,
            (APPLICATION_ID, FORMAT_VERSION) => {}
            (APPLICATION_ID, version) => {
                let advice = "upgrade askpanel, or name another --store";
                return Err(format!(
                    "it has format {version}, and this askpanel knows {FORMAT_VERSION}; {advice}"
                )
                .into());
            }
            _ => return Err("it is another program's database; name another --store".into()),
        }
        setup.execute_batch(LISTINGS)?;
        setup.commit()?;
        // Only now is a file that was there already known to be ours.
        #[cfg(unix)]
        if let Some(path) = path {
            use std::os::unix::fs::PermissionsExt;
            std::fs::set_permissions(path, PermissionsExt::from_mode(0o600))?;
        }
        use_write_ahead_log(&connection)?;
        // A commit is on the disk when it returns, and what is purged is overwritten.
        connection
            .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;")?;
        Ok(Self(connection))
    }

    /// Adds a round, unless `max_open` are open. Returns whether it did.
    pub fn insert(&self, key: &[u8], round: &NewRound, max_open: i64) -> Result<bool> {
        let sql = "INSERT INTO rounds (key, request, dialect, interview, expires_at)
            SELECT :key, :request, :dialect, :interview, :expires_at
            WHERE (SELECT count(*) FROM rounds INDEXED BY open_rounds
                   WHERE via IS NULL AND request IS NOT NULL AND expires_at > :now) < :max_open";
        let values = named_params! {
            ":key": key,
            ":request": round.request,
            ":dialect": round.dialect,
            ":interview": round.interview,
            ":expires_at": round.expires_at,
            ":now": round.opened_at,
            ":max_open": max_open,
        };
        let transaction = self.begin()?;
        let is_added = transaction.execute(sql, values)? == 1;
        if is_added {
            transaction.execute(
                "INSERT INTO listings (key, listing) VALUES (?1, ?2)",
                params![key, round.listing],
            )?;
            self.add_answer_key(key, &round.answer_key)?;
        }
        transaction.commit().map(|()| is_added)
    }

    pub fn add_answer_key(&self, key: &[u8], hash: &[u8]) -> Result<()> {
        self.0.execute("INSERT OR IGNORE INTO answer_keys VALUES (?1, ?2)", [hash, key]).map(drop)
    }

    /// The round that an answer key opens.
    pub fn round_of(&self, hash: &[u8]) -> Result<Option<[u8; 32]>> {
        let mut query = self.0.prepare_cached("SELECT round FROM answer_keys WHERE hash = ?1")?;
        query.query_row([hash], |row| row.get(0)).optional()
    }

    /// Each review of an edit, with the name of its asker's lock.
    pub fn edits(&self) -> Result<Vec<([u8; 32], String)>> {
        let sql = "SELECT key, listing ->> 'asker' AS asker FROM listings WHERE listing ->> 'purpose' = 'edit' AND asker IS NOT NULL";
        self.0.prepare_cached(sql)?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
    }

    fn begin(&self) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.0, TransactionBehavior::Immediate)
    }

    /// Every open round, and the last that were answered.
    pub fn list(&self, now: i64, most_answered: i64) -> Result<Vec<ListedRow>> {
        let columns = "key, listing, answered_at, CASE WHEN listing IS NULL THEN CAST(coalesce(request ->> '$.meta.title',
            request ->> '$.asks[0].prompt', request ->> '$.questions[0].question') AS TEXT) END";
        let sql = format!(
            "SELECT {columns} FROM rounds INDEXED BY open_rounds LEFT JOIN listings USING (key)
                WHERE via IS NULL AND request IS NOT NULL AND expires_at > ?1
            UNION ALL SELECT * FROM (SELECT {columns} FROM listings CROSS JOIN rounds USING (key)
                WHERE answered_at IS NOT NULL AND expires_at > ?1 ORDER BY answered_at DESC LIMIT ?2)"
        );
        let read = |row: &rusqlite::Row| {
            Ok(ListedRow {
                key: row.get(0)?,
                listing: row.get(1)?,
                answered_at: row.get(2)?,
                first_words: row.get(3)?,
            })
        };
        self.0.prepare_cached(&sql)?.query_map([now, most_answered], read)?.collect()
    }

    pub fn own_changes(&self) -> u64 {
        self.0.total_changes()
    }

    /// Brings a round's expiry forward.
    pub fn expire_by(&self, key: &[u8], time: i64) -> Result<()> {
        self.0
            .execute("UPDATE rounds SET expires_at = min(expires_at, ?2) WHERE key = ?1", params![key, time])
            .map(drop)
    }

    pub fn get(&self, key: &[u8]) -> Result<Option<StoredRound>> {
        let sql = "SELECT expires_at, via, interview, answers, request, dialect, is_provisional, listing
            FROM rounds LEFT JOIN listings USING (key) WHERE key = ?1";
        let read = |row: &rusqlite::Row| {
            Ok(StoredRound {
                expires_at: row.get(0)?,
                via: row.get(1)?,
                interview: row.get(2)?,
                answers: row.get(3)?,
                request: row.get(4)?,
                dialect: row.get(5)?,
                is_provisional: row.get(6)?,
                listing: row.get(7)?,
            })
        };
        self.0.query_row(sql, [key], read).optional()
    }

    /// When the round expires, if it is there, unexpired and without answers that stand. It reads none of the request.
    pub fn open_until(&self, key: &[u8], now: i64) -> Result<Option<i64>> {
        let sql = "SELECT expires_at FROM rounds WHERE key = ?1 AND (via IS NULL OR is_provisional) AND expires_at > ?2";
        self.0.prepare_cached(sql)?.query_row(params![key, now], |row| row.get(0)).optional()
    }

    /// Changes whenever another connection has written.
    pub fn version(&self) -> Result<i64> {
        self.0.pragma_query_value(None, "data_version", |row| row.get(0))
    }

    /// Writes about as much as a round, and takes it back.
    pub fn try_writing(&self) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO rounds (key, expires_at, dialect, request) VALUES (x'', 0, '', hex(zeroblob(16384)))";
        self.0.execute(sql, [])?;
        self.0.execute("DELETE FROM rounds WHERE key = x''", []).map(drop)
    }

    /// Stores answers, if the round has none that stand. One statement, so that one of many racers wins.
    ///
    /// Returns whether this one did.
    pub fn finish(
        &self,
        key: &[u8],
        answers: &str,
        via: &str,
        is_provisional: bool,
        now: i64,
    ) -> Result<bool> {
        let sql = "UPDATE rounds SET answers = ?2, via = ?3, is_provisional = ?4
            WHERE key = ?1 AND request IS NOT NULL AND (via IS NULL OR (is_provisional AND NOT ?4))";
        let transaction = self.begin()?;
        let is_stored = transaction.execute(sql, params![key, answers, via, is_provisional])? == 1;
        if is_stored {
            let sql = "INSERT INTO listings (key, answered_at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET answered_at = ?2";
            transaction.execute(sql, params![key, now])?;
        }
        transaction.commit().map(|()| is_stored)
    }

    /// Calls a round off, unless it has answers.
    pub fn withdraw(&self, key: &[u8], now: i64) -> Result<()> {
        let sql = "UPDATE rounds SET via = ?2, expires_at = ?3, is_provisional = 0 WHERE key = ?1 AND (via IS NULL OR is_provisional)";
        self.0.execute(sql, params![key, WITHDRAWN, now]).map(drop)
    }

    /// Replaces the interview, unless another call has moved it on from `old`.
    pub fn advance(&self, key: &[u8], old: &str, new: &str) -> Result<()> {
        self.0
            .execute(
                "UPDATE rounds SET interview = ?3 WHERE key = ?1 AND interview = ?2",
                params![key, old, new],
            )
            .map(drop)
    }

    pub fn purge(&self, now: i64) -> Result<()> {
        let sql = "UPDATE rounds SET request = NULL, answers = NULL, interview = NULL WHERE request IS NOT NULL AND expires_at <= ?1";
        let purged = self.0.execute(sql, [now])?;
        let is_kept = "SELECT 1 FROM rounds WHERE rounds.key = listings.key AND expires_at > ?1";
        self.0.execute(&format!("DELETE FROM listings WHERE NOT EXISTS ({is_kept})"), [now])?;
        self.0
            .execute("DELETE FROM rounds WHERE request IS NULL AND expires_at <= ?1", [now - TOMBSTONE_MS])?;
        let oldest =
            "SELECT key FROM rounds WHERE request IS NULL ORDER BY expires_at DESC LIMIT -1 OFFSET ?1";
        self.0.execute(&format!("DELETE FROM rounds WHERE key IN ({oldest})"), [MOST_TOMBSTONES])?;
        self.0.execute("DELETE FROM answer_keys WHERE round NOT IN (SELECT key FROM rounds)", [])?;
        let pages = |name| self.0.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        // Rewriting the file takes time in step with what stays, so it waits until a third would go.
        let is_loose = pages("freelist_count")? > LEAST_PAGES_TO_FREE.max(pages("page_count")? / 3);
        let shrunk = if is_loose { self.0.execute_batch("VACUUM") } else { Ok(()) };
        // The log still has the old pages.
        if purged > 0 || is_loose {
            self.0.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        }
        shrunk
    }
}

/// SQLite does not wait for this switch as it does for other locks.
fn use_write_ahead_log(connection: &Connection) -> Result<()> {
    let switch = || connection.query_row("PRAGMA journal_mode = WAL", [], |_| Ok(()));
    for _ in 0..100 {
        match switch() {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                std::thread::sleep(BUSY_TIMEOUT / 100)
            }
            done => return done,
        }
    }
    switch()
}

/// SQLite gives its side files the permissions of the main one.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut file = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    state_folder::create_private(path.parent().unwrap_or(path))?;
    file.create(true).append(true).open(path).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn makes_a_file_that_was_there_private() {
        use std::os::unix::fs::PermissionsExt;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
        Store::open(Some(file.path())).unwrap();
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn counts_only_open_rounds_against_the_limit_and_purges_in_two_steps() {
        let store = Store::open(None).unwrap();
        let round = |opened_at| NewRound {
            answer_key: [0; 32],
            listing: "{}".into(),
            request: "{}".into(),
            dialect: "askset",
            interview: None,
            opened_at,
            expires_at: opened_at + 10,
        };
        let insert = |key: &[u8], now| store.insert(key, &round(now), 2).unwrap();
        assert_eq!([insert(b"a", 0), insert(b"b", 0), insert(b"c", 0)], [true, true, false]);
        store.finish(b"a", "[]", "http", false, 0).unwrap();
        assert_eq!([insert(b"c", 5), insert(b"d", 9), insert(b"d", 10)], [true, false, true]);

        store.purge(10).unwrap();
        let purged = store.get(b"a").unwrap().unwrap();
        assert_eq!((purged.request, purged.answers), (None, None));
        assert!(store.get(b"c").unwrap().unwrap().request.is_some());
        store.purge(10 + TOMBSTONE_MS).unwrap();
        assert!(store.get(b"a").unwrap().is_none());
    }
}
