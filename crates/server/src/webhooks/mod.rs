//! Tells the operator's receiver of each round that is answered, withdrawn or expired.

mod delivery;
mod message;

pub use delivery::deliver_until_stopped;
pub use message::Webhook;
