//! The ways in which a command ends early.

pub mod failure;
mod parent;
pub mod signals;
