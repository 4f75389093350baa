//! Drawing in the terminal, for any type of ask.

pub mod checklist;
pub mod filter;
pub mod screen;
