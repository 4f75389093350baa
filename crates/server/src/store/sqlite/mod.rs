//! Rounds in SQLite. Several processes may share one file.

mod entries;
mod file;
mod inbox_rows;
mod migrations;
mod purge;
mod rounds;
mod schema;

pub use file::Store;

/// The result of reading or writing the store.
pub type StoreResult<T> = rusqlite::Result<T>;
