//! What a server keeps on disk: rounds in a database, and beside it the processes' locks, the inbox's secrets and the agents' pauses.
//!
//! The rest of the crate sees a [`Store`] and the plain types in `rows`. Only this module names the database.

mod clock;
mod doorbell;
mod inbox_secrets;
mod json_folder;
mod location;
mod pauses;
mod process_locks;
mod rows;
mod secret_hash;
mod shared;
mod sqlite;

pub use clock::{milliseconds, now_ms};
pub use inbox_secrets::{InboxSecrets, PAIRING_MINUTES};
pub use location::store_path;
pub use pauses::Pauses;
pub use process_locks::{AskerLock, INBOX_LOCK, INBOX_PAGE_LOCK, NTFY_LOCK, PHONE_LOCK, ProcessLocks};
pub use rows::{EventData, InboxRow, NewRound, RoundRecord, Via};
pub use secret_hash::{SecretHash, new_secret};
pub(crate) use shared::SharedStore;
pub use sqlite::{Store, StoreResult};
