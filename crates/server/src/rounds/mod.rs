//! The life of a round, however it is served: opening it, saving its draft, answering, waiting, and the receipt.

mod access;
mod background;
mod credential;
mod inbox_items;
mod late_answers;
mod listing;
mod local_draft;
mod open;
mod options;
mod receipt;
mod record;
mod resume;
mod retries;
mod round;
mod service;
pub mod temp_files;
mod transitions;
mod waiters;
mod waiting;

pub use credential::{Credential, Role};
pub use inbox_items::InboxItem;
pub use listing::Purpose;
pub(crate) use listing::document_title;
pub use local_draft::LocalDraft;
pub use options::{COMMAND_ROUND_TTL, RoundOptions, RoundSecrets};
pub use receipt::Receipt;
pub use retries::RepeatableCall;
pub use round::Round;
pub use service::{DEFAULT_MAX_OPEN, Hosting, MAX_WAIT, Rounds};
pub use waiting::WatchQuery;
