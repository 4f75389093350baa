//! Each agent's settings files, and what askpanel adds to them.

mod agents;
mod change;
mod flags;
mod json;
mod owner;
mod program;
mod toml;

pub use agents::{Agent, Wiring, reviews_edits_already};
pub use program::Program;
