//! The life of a round, for every way of serving it: open, keep its draft, answer, wait, say what came of it.

mod access;
mod answering;
mod clock;
pub mod files;
mod inbox_keys;
mod kept_entries;
mod key;
mod listing;
mod opening;
mod overview;
pub mod presence;
mod receipt;
mod round;
mod service;
mod shared_store;
mod store;
mod terms;
mod upkeep;
mod waiters;
mod watching;

pub use clock::{milliseconds, now_ms};
pub use inbox_keys::InboxKeys;
pub use kept_entries::KeptEntries;
pub use key::{Holder, Key, Pass, new_secret};
pub use listing::Purpose;
pub use overview::Listed;
pub use receipt::Receipt;
pub use round::{Round, Via};
pub use service::{MAX_WAIT, Rounds};
pub use terms::{Opened, Terms};
pub use watching::Watch;
