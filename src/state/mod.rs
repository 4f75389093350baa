//! Signals over the core's `Form`. Views read them, and report what the person does.

mod actions;
mod connection;
mod crash_backup;
mod delivery;
pub(crate) mod drafts;
mod field;
mod field_state;
mod phase;
mod round;
mod row;
mod server_updates;
mod streaming;

pub(crate) use field::Field;
pub(crate) use field_state::FocusRequest;
pub(crate) use phase::Phase;
pub(crate) use round::use_round;
pub use round::{Round, RoundOptions};
pub(crate) use row::RowSignals;
