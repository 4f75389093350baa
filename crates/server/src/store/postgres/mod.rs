//! The store in PostgreSQL, which processes on several machines may share.

mod connection;
mod format;
mod notifications;
mod pool;

pub(super) use pool::Postgres;
