//! The ways in which a command ends early.

pub mod failure;
pub mod signals;
