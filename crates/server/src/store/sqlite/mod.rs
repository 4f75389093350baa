//! The store in a SQLite file, which the processes of one machine may share.

mod file;
mod format;
mod migrations;
mod recovery;
mod worker;

pub(super) use recovery::{Fallback, RecoveringSqlite};
