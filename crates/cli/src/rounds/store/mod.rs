//! Rounds in SQLite. Several processes may share one file.

mod entries;
mod file;
mod life;
mod listed;
mod purge;
mod schema;

pub use file::Store;
pub use life::{Change, Head, NewRound};
pub use listed::ListedRow;
