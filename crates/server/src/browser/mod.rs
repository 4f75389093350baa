//! Gets a round into the person's browser.

mod launcher;
mod links;

pub use launcher::{can_open_tab, can_show_round, find_launcher, report_not_opened};
pub use links::{Links, Place};
