//! Each agent's settings files, and what askpanel adds to them.

mod agents;
mod change;
mod flags;
mod json;
mod program;
mod toml;

pub use agents::{Agent, Wiring};
pub use program::Program;
