//! Gets a round into the person's browser.

mod launcher;
mod links;

pub use launcher::{can_show_round, report_not_opened};
pub use links::Links;
