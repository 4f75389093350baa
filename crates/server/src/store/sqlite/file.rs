//! Opens the store's file, and detects when it has changed.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::Duration;

use askpanel_system::{Failure, files};
use rusqlite::{Connection, ErrorCode, Result, Transaction, TransactionBehavior};

use super::schema;
use crate::store::process_locks::ProcessLocks;

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Store {
    pub(super) connection: Connection,
    pub locks: ProcessLocks,
    /// It is `None` for a store in memory.
    pub path: Option<PathBuf>,
    opened_file_id: Option<u64>,
}

/// Returns a number that changes if the file is replaced. On Windows, an open file cannot be replaced.
fn file_id(path: &Path) -> Option<u64> {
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
            Failure::Other(
                error.downcast_ref().and_then(|error| Self::damage_message(path, error)).unwrap_or_else(
                    || {
                        format!(
                            "could not open the store {}: {error}",
                            path.map_or("in memory".into(), Path::to_string_lossy)
                        )
                    },
                ),
            )
        })?;
        let (locks, opened_file_id) = (ProcessLocks::next_to(path), path.and_then(file_id));
        Ok(Self { connection, locks, path: path.map(Path::to_owned), opened_file_id })
    }

    /// Returns advice for the person if the error means that the file is damaged.
    pub fn damage_message(path: Option<&Path>, error: &rusqlite::Error) -> Option<String> {
        let is_damaged =
            matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt));
        let remedy = "move it away, and askpanel makes a new one. What was open in it must be asked again";
        path.filter(|_| is_damaged)
            .map(|path| format!("the store {} is damaged, or is not a database; {remedy}", path.display()))
    }

    /// Returns whether the file was deleted or replaced, so that other processes now use another one.
    pub fn is_replaced(&self) -> bool {
        self.path.as_deref().is_some_and(|path| file_id(path) != self.opened_file_id)
    }

    pub(super) fn begin(&self) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
    }

    /// Returns a value that changes whenever another connection writes.
    pub fn version(&self) -> Result<(i64, Option<u64>)> {
        Ok((self.connection.pragma_query_value(None, "data_version", |row| row.get(0))?, self.opened_file_id))
    }

    pub fn own_changes(&self) -> u64 {
        self.connection.total_changes()
    }

    /// Writes about as much data as a round has, and deletes it again.
    pub fn check_writable(&self) -> Result<()> {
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
    // An existing file's permissions change only now that it is known to be askpanel's.
    #[cfg(unix)]
    if let Some(path) = path {
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    use_write_ahead_log(&connection)?;
    Ok(connection)
}

/// This retries by itself, because SQLite's busy timeout does not apply to a change of journal mode.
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

/// Creates the file with private permissions, which SQLite copies to its side files.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut file = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    files::create_private_folder(path.parent().unwrap_or(path))?;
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
