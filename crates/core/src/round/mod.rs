//! A round is one request, from being asked until it is answered or called off.
//!
//! [`RoundStatus`] is how far it has come, a [`RoundSnapshot`] is what a server tells a panel of it, and a [`Delivery`]
//! is what came of one attempt to send its answers.

mod agent;
pub(crate) mod delivery;
mod snapshot;
mod status;

pub use agent::{OwnDialog, RowKind};
pub use delivery::{Delivery, read_refusal};
pub use snapshot::RoundSnapshot;
pub use status::{Closure, ReceiptStatus, RoundEvent, RoundStatus};
