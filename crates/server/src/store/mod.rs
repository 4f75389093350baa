//! What a server keeps: rounds in a database, and beside a SQLite file the processes' locks, the inbox's secrets and
//! the agents' pauses.
//!
//! The rest of the crate sees a [`Store`] and the plain types in `rows`. What a store does is written once, in the SQL
//! that SQLite and Postgres share. Those two only run batches of it, through the trait in `database`.

mod batch;
mod clock;
mod database;
mod doorbell;
mod entries;
mod handle;
mod inbox_secrets;
mod json_folder;
mod lists;
mod location;
mod outbox;
mod pauses;
mod postgres;
mod process_locks;
mod purge;
mod rounds;
mod rows;
mod schema;
mod secret_hash;
mod shelf;
mod sqlite;
mod status;
#[cfg(test)]
mod tests;

pub use clock::{milliseconds, now_ms, rfc_3339};
pub use database::{OnChange, StoreResult};
pub use handle::Store;
pub use inbox_secrets::{InboxSecrets, PAIRING_MINUTES};
pub use lists::{Cursor, PAGE_SIZE};
pub use location::StoreLocation;
pub use outbox::PendingWebhook;
pub use pauses::Pauses;
pub use process_locks::{AskerLock, INBOX_LOCK, INBOX_PAGE_LOCK, NTFY_LOCK, PHONE_LOCK, ProcessLocks};
pub use rows::{EventData, Insertion, NewRound, Retry, RoundRecord, Via};
pub use secret_hash::{SecretHash, new_secret};
pub use shelf::TableShelf;
