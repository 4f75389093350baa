//! The store's file: opening it, and telling when it has changed.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, Result, Transaction, TransactionBehavior};

use super::schema;
use crate::failure::Failure;
use crate::rounds::presence::Presence;
use crate::state_folder;

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Store {
    pub(super) connection: Connection,
    pub presence: Presence,
    /// `None` in memory.
    pub path: Option<PathBuf>,
    identity: Option<u64>,
}

/// Tells a file from one that has taken its place. Windows lets none do so while the first is open.
fn identity_of(path: &Path) -> Option<u64> {
    let file = fs::metadata(path).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&file));
    #[cfg(not(unix))]
    Some(file.is_file().into())
}

impl Store {
    /// Opens or creates the file, readable by its owner alone. `None` keeps rounds in memory.
    pub fn open(path: Option<&Path>) -> std::result::Result<Self, Failure> {
        let connection = connect(path).map_err(|error| {
            Failure::Other(error.downcast_ref().and_then(|error| Self::damage(path, error)).unwrap_or_else(
                || {
                    format!(
                        "could not open the store {}: {error}",
                        path.map_or("in memory".into(), Path::to_string_lossy)
                    )
                },
            ))
        })?;
        let (presence, identity) = (Presence::beside(path), path.and_then(identity_of));
        Ok(Self { connection, presence, path: path.map(Path::to_owned), identity })
    }

    /// What to tell the person, if the error is that of a damaged file.
    pub fn damage(path: Option<&Path>, error: &rusqlite::Error) -> Option<String> {
        let is_damaged =
            matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt));
        let remedy = "move it away, and askpanel makes a new one. What was open in it must be asked again";
        path.filter(|_| is_damaged)
            .map(|path| format!("the store {} is damaged, or is not a database; {remedy}", path.display()))
    }

    /// Whether its file was deleted, so that other processes use another.
    pub fn is_replaced(&self) -> bool {
        self.path.as_deref().is_some_and(|path| identity_of(path) != self.identity)
    }

    pub(super) fn begin(&self) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
    }

    /// Changes whenever another connection has written.
    pub fn version(&self) -> Result<(i64, Option<u64>)> {
        Ok((self.connection.pragma_query_value(None, "data_version", |row| row.get(0))?, self.identity))
    }

    pub fn own_changes(&self) -> u64 {
        self.connection.total_changes()
    }

    /// Writes about as much as a round, and takes it back.
    pub fn try_writing(&self) -> Result<()> {
        self.connection
            .execute("INSERT OR REPLACE INTO contents VALUES (x'', '', hex(zeroblob(16384)), NULL)", [])?;
        self.connection.execute("DELETE FROM contents WHERE round = x''", []).map(drop)
    }
}

fn connect(path: Option<&Path>) -> std::result::Result<Connection, Box<dyn std::error::Error>> {
    let mut connection = match path {
        Some(path) => {
            create_private(path)?;
            Connection::open(path)?
        }
        None => Connection::open_in_memory()?,
    };
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // A commit is on the disk when it returns, and what is purged is overwritten.
    connection
        .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;")?;
    let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    schema::prepare(&setup)?;
    setup.commit()?;
    // Only now is a file that was there already known to be ours.
    #[cfg(unix)]
    if let Some(path) = path {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    use_write_ahead_log(&connection)?;
    Ok(connection)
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
        assert!(Store::open(Some(file.path())).is_ok());
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
