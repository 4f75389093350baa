//! Signals over the core's `Form`. Views read them, and report what the person does.

mod actions;
mod connection;
mod delivery;
mod drafts;
mod field;
mod field_state;
mod keeper;
mod news;
mod phase;
mod rescue;
mod round;
#[cfg(feature = "chat")]
mod streaming;
mod tabs;
mod vault;

pub(crate) use field::Field;
pub(crate) use field_state::FocusRequest;
pub(crate) use keeper::DraftStatus;
pub(crate) use phase::Phase;
pub(crate) use round::use_round;
pub use round::{Round, RoundOptions};
