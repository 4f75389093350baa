//! Asks the questions of an AskSet in the terminal.
//!
//! Each type of ask has a prompt, which only gathers input: the core's `Form` judges it. Prompts are drawn on stderr,
//! and keys are read from the terminal even when stdin is a pipe. The caller of [`ask`] says where the draft is saved.

mod display;
mod flow;
mod prompts;

pub use flow::{DraftStore, ask};
