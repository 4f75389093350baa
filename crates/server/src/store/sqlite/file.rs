//! Opens the store's file, keeps it small, and says what is wrong with it.

use std::fs::{self, OpenOptions};
use std::path::Path;
use std::time::Duration;

use askpanel_system::{Failure, files};
use axum::http::StatusCode;
use rusqlite::{Connection, ErrorCode, Result, TransactionBehavior};

use super::format;
use crate::api::ApiError;

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
const MIN_PAGES_TO_FREE: i64 = 16;
/// Nothing is served while a file is rewritten. A larger one keeps its free pages, and uses them again.
const MAX_PAGES_TO_REWRITE: i64 = 16_384;

/// Returns a number that changes if the file is replaced. On Windows, an open file cannot be replaced.
pub(super) fn file_id(path: &Path) -> Option<i64> {
    let file = fs::metadata(path).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&file).cast_signed());
    #[cfg(not(unix))]
    Some(file.is_file().into())
}

/// Opens or creates the file, readable by its owner alone. `None` keeps rounds in memory.
pub(super) fn open(path: Option<&Path>) -> std::result::Result<Connection, Failure> {
    connect(path).map_err(|error| {
        let damage = error.downcast_ref().and_then(|error| damage_message(path, error));
        let name = path.map_or("in memory".into(), Path::to_string_lossy);
        Failure::Other(damage.unwrap_or_else(|| format!("could not open the store {name}: {error}")))
    })
}

/// Returns advice for the person if the error means that the file is damaged.
fn damage_message(path: Option<&Path>, error: &rusqlite::Error) -> Option<String> {
    let is_damaged =
        matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt));
    let remedy = "move it away, and askpanel makes a new one. What was open in it must be asked again";
    path.filter(|_| is_damaged)
        .map(|path| format!("the store {} is damaged, or is not a database; {remedy}", path.display()))
}

pub(super) fn api_error(path: Option<&Path>, error: &rusqlite::Error) -> ApiError {
    let cause = match (error.sqlite_error_code(), damage_message(path, error)) {
        (Some(ErrorCode::DiskFull), _) => "the disk is full",
        (Some(ErrorCode::SystemIoFailure | ErrorCode::ReadOnly), _) => {
            "the disk is full, or cannot be written"
        }
        (_, Some(damage)) => return ApiError::new(StatusCode::SERVICE_UNAVAILABLE, damage),
        (_, None) => return ApiError::internal(error),
    };
    ApiError::new(
        StatusCode::INSUFFICIENT_STORAGE,
        format!("nothing was stored, as {cause}; make room on it, and try again"),
    )
}

pub(super) fn shrink(connection: &Connection, has_erased: bool) -> Result<()> {
    let pages = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    let (free, all) = (pages("freelist_count")?, pages("page_count")?);
    // VACUUM rewrites everything that stays, so it waits until a third of the file is free.
    let is_worth_it = free > MIN_PAGES_TO_FREE.max(all / 3) && all - free <= MAX_PAGES_TO_REWRITE;
    let shrunk = if is_worth_it { connection.execute_batch("VACUUM") } else { Ok(()) };
    // The write-ahead log still holds the erased pages.
    if has_erased || is_worth_it {
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
    }
    shrunk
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
    connection.set_prepared_statement_cache_capacity(64);
    // A commit is on the disk when it returns, what is purged is overwritten, and no copy goes to a temporary file.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;")?;
    let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    format::prepare(&setup)?;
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
        assert!(open(Some(file.path())).is_ok());
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
