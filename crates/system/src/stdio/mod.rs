//! A command's input and output.

pub mod input;
pub mod output;
