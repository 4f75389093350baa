//! The formats in which agents ask. Each is two pure functions: request to AskSet, and answers to reply.

mod approval;
mod build;
mod document;
mod mcp_form;
mod original;
mod park;
mod patch;
mod questionnaire;
mod read;
mod tool_call;

pub(crate) use original::Original;
pub use patch::name_in_patch;
pub(crate) use read::{Converted, read_bytes, read_json, read_text};
