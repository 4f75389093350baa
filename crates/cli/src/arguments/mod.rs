//! The arguments that several commands share.

mod ask_flags;
mod request_file;
mod store_flags;
pub mod values;

pub use ask_flags::{AskFlags, TierFlag};
pub use request_file::{RequestFile, check_one_stdin};
pub use store_flags::StoreFlags;
