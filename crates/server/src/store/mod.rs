//! What a server keeps on disk: rounds in a database, and beside it the processes' locks and the inbox's secrets.
//!
//! The rest of the crate sees a [`Store`] and the plain types in `rows`. Only this module names the database.

mod clock;
mod inbox_secrets;
mod location;
mod process_locks;
mod rows;
mod secret_hash;
mod shared;
mod sqlite;

pub use clock::{milliseconds, now_ms};
pub use inbox_secrets::InboxSecrets;
pub use location::store_path;
pub use process_locks::{AskerLock, INBOX_LOCK, INBOX_PAGE_LOCK, ProcessLocks};
pub use rows::{EventData, InboxRow, NewRound, RoundRecord, Via};
pub use secret_hash::{SecretHash, new_secret};
pub(crate) use shared::SharedStore;
pub use sqlite::{Store, StoreResult};
